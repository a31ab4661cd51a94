// FormData keeps entries in order, and goes to and from multipart and URL-encoded bodies.
const { show } = require('./fixtures/outcome');

const list = (form) =>
  Promise.all(
    [...form].map(async ([name, value]) => [name, value.name ? [value.name, value.type, await value.text()] : value]),
  );
const parse = async (body, type) => list(await new Response(body, { headers: { 'content-type': type } }).formData());

(async () => {
  const form = new FormData();
  form.append('a', 1);
  form.append('b', 'x\ny');
  form.append('a', 2);
  console.log(form);
  await show('get', () => [form.get('a'), form.getAll('a'), form.get('z'), form.has('b')]);
  form.set('a', '\u00e9');
  form.append('q"\n', new Blob(['blob']));
  form.append('file', new File(['\r\n--\r\n'], 'n\u00e9.txt', { type: 'text/plain' }));
  form.append('renamed', new File(['x'], 'old'), 'new"');
  form.append('gone', '');
  form.delete('gone');
  await show('entries', () => list(form));
  const response = new Response(form);
  const boundary = response.headers.get('content-type').split('multipart/form-data; boundary=')[1];
  await show('encoded', async () => (await response.clone().text()).replaceAll(boundary, 'B'));
  await show('decoded', async () => list(await response.formData()));
  await show('empty', async () => list(await new Response(new FormData()).formData()));
  await show('URL-encoded', () => parse('a=b+c&a=%C3%A9', 'application/x-www-form-urlencoded;charset=UTF-8'));
  const part = 'content-disposition: form-data; name=a; filename="f"\r\n\r\nv';
  await show('quoted boundary', () => parse(`--x y\r\n${part}\r\n--x y--\r\n`, 'Multipart/Form-Data; boundary="x y"'));
  const failure = (...args) => parse(...args).catch((error) => `${error.name}: ${error.message}`);
  await show('cut short', () => failure(`--x\r\n${part}`, 'multipart/form-data; boundary=x'));
  await show('no name', () => failure('--x\r\na: b\r\n\r\nv\r\n--x--', 'multipart/form-data; boundary=x'));
  await show('no boundary', () => failure('', 'multipart/form-data'));
  await show('other type', () => failure('', 'text/plain'));
  await show('file name for a string', () => form.append('a', 'b', 'c'));
  await show('constructor argument', () => new FormData({}));
})();
