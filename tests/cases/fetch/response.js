// Response holds each kind of body and gives it back in each form, once.
const { Readable } = require('node:stream');
const { readText, show } = require('./fixtures/outcome');

const streamOf = (...chunks) => ReadableStream.from(chunks);
const bytes = new TextEncoder().encode('h\u00e9');

(async () => {
  console.log(new Response('a', { status: 201, statusText: 'Made', headers: { A: 'b' } }));
  const bodies = {
    none: undefined,
    string: 'h\u00e9\ud800',
    bytes,
    view: new DataView(bytes.buffer, 1, 2),
    buffer: bytes.buffer,
    blob: new Blob(['a'], { type: 'x/y' }),
    params: new URLSearchParams({ a: 'b c' }),
    stream: streamOf(bytes.subarray(0, 2), bytes.subarray(2)),
    iterable: Readable.from(['a', Buffer.from('b')]),
    object: {},
    'byte order mark': '\ufeffa',
  };
  for (const [name, body] of Object.entries(bodies)) {
    const response = new Response(body);
    await show(name, async () => [response.headers.get('content-type'), await response.text(), response.bodyUsed]);
  }
  await show('forms', async () => [
    [...(await new Response(bytes).bytes())],
    (await new Response('abc').arrayBuffer()).byteLength,
    (await new Response('abc', { headers: { 'content-type': 'Text/HTML; a=b' } }).blob()).type,
    await new Response('\ufeff[1]').json(),
    await readText(new Response('abc').body),
  ]);
  await show('copies its bytes', () => {
    const source = new Uint8Array([97]);
    const response = new Response(source);
    source[0] = 98;
    return response.text();
  });
  await show('clones a stream', async () => {
    const response = new Response(streamOf(bytes));
    return [await response.clone().text(), await response.text()];
  });
  await show(
    'byte reader',
    async () => (await new Response('abc').body.getReader({ mode: 'byob' }).read(new Uint8Array(2))).value.length,
  );
  const used = new Response('a');
  await used.text();
  await show('used', () => [used.body.locked, used.bodyUsed]);
  await show('twice', () => used.text());
  await show('clone of used', () => used.clone());
  const locked = new Response('a');
  const reader = locked.body.getReader();
  await show('locked', () => locked.text());
  await show('locked is not used until read', async () => [
    locked.bodyUsed,
    (await reader.read()).done,
    locked.bodyUsed,
  ]);
  await show('locked stream as body', () => new Response(locked.body));
  await show('text in a stream', () => new Response(streamOf('a')).text());
  await show('bad JSON', () => new Response('{').json().catch((error) => error.name));
  await show('json', async () => [...Response.json({}).headers, await Response.json([1], { status: 400 }).text()]);
  await show('json of nothing', () => Response.json(undefined));
  await show('redirect', () => [
    ...Response.redirect('http://a.test', 307).headers,
    Response.redirect('http://a.test').status,
  ]);
  await show('bad redirect', () => Response.redirect('http://a.test', 200));
  await show('error', () => [Response.error().type, Response.error().status, Response.error().ok]);
  await show('bad status', () => new Response(null, { status: 100 }));
  await show('bad status text', () => new Response(null, { statusText: '\n' }));
  await show('body with 204', () => new Response('', { status: 204 }));
})();
