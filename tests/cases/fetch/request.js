// Request normalises its options, takes over another's body and refuses what the standard forbids.
const { show } = require('./fixtures/outcome');

const url = 'http://a.test/';
const withoutPrefix = ({ name, message }) => [name, message.replace(/^\w+: /, '')];
const post = (body, init) => new Request(url, { method: 'post', body, ...init });

(async () => {
  console.log(new Request('HTTP://a.test:80/b/../c?d#e', { headers: { a: 'b' } }));
  await show('methods', () => ['put', 'patch', 'Query'].map((method) => new Request(url, { method }).method));
  await show('options', () => {
    const init = { mode: 'same-origin', cache: 'no-store', credentials: 'omit', redirect: 'manual', keepalive: true };
    const copy = new Request(
      new Request(url, { ...init, referrer: `${url}r`, referrerPolicy: 'origin', integrity: 'x' }),
    );
    return [...Object.keys(init), 'referrer', 'referrerPolicy', 'integrity'].map((name) => copy[name]);
  });
  await show('takes the body', async () => {
    const first = post('text');
    const second = new Request(first);
    return [first.bodyUsed, second.headers.get('content-type'), await second.text()];
  });
  await show('clone', async () => {
    const first = post('text');
    return [await first.clone().text(), first.bodyUsed, await first.text()];
  });
  await show('signal follows', () => {
    const controller = new AbortController();
    const request = new Request(url, { signal: controller.signal });
    const { signal } = request;
    controller.abort('why');
    return [signal === controller.signal, signal.reason, request.clone().signal.aborted];
  });
  await show('no arguments', () => new Request());
  await show('relative', () => new Request('/a'));
  await show('credentials', () => new Request('http://u:p@a.test/'));
  await show('bad method', () => new Request(url, { method: 'a b' }));
  await show('forbidden method', () => new Request(url, { method: 'trace' }));
  await show('GET with a body', () => new Request(url, { body: '' }));
  await show('stream without duplex', () => post(new ReadableStream()));
  await show('bad redirect', () => fetch('data:,', { redirect: 'x' }).catch(withoutPrefix));
  await show('navigate', () => new Request(url, { mode: 'navigate' }));
  await show('only-if-cached', () => new Request(url, { cache: 'only-if-cached' }));
  await show('bad signal', () => new Request(url, { signal: {} }));
  await show('bad init', () => fetch('data:,', 1).catch(withoutPrefix));
  const used = post('a');
  await used.text();
  await show('used', () => new Request(used));
  await show('clone of used', () => used.clone());
})();
