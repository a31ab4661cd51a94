// fetch reads data: and blob: URLs, and checks integrity.
const { createHash } = require('node:crypto');
const { show } = require('./fixtures/outcome');

async function read(url, init) {
  const response = await fetch(url, init);
  return [response.status, response.statusText, response.type, [...response.headers], await response.text()];
}

(async () => {
  for (const url of [
    'data:,a%20b%C3%A9#c',
    'data:Text/HTML;Charset="x y",<p>',
    'data:;base64,aG k=',
    'data:;a=b,%',
    'data:x,a',
  ]) {
    await show(url, () => read(url));
  }
  await show('no comma', () => read('data:a'));
  await show('bad base64', () => read('data:;base64,*'));
  const url = URL.createObjectURL(new Blob(['abc'], { type: 'a/b' }));
  await show('blob', () => read(url));
  await show('blob by POST', () => read(url, { method: 'POST' }));
  URL.revokeObjectURL(url);
  await show('revoked', () => read(url));
  const integrity = `sha256-${createHash('sha256').update('a').digest('base64')}`;
  await show('integrity', () => read('data:,a', { integrity }));
  await show('wrong integrity', () => read('data:,b', { integrity }));
})();
