// fetch sends the default headers, frames each kind of body and reuses its connection.
const { readText, show, withServer } = require('./fixtures/outcome');

const echo = async (req, res) => res.end(JSON.stringify([req.method, req.url, req.rawHeaders, await readText(req)]));

withServer(echo, async (origin, server) => {
  let connections = 0;
  server.on('connection', () => connections++);
  const send = async (init) => {
    const [method, , fields, body] = await (await fetch(origin, init)).json();
    const usual = /^(host|connection|accept.*|sec-fetch-mode|user-agent)$/;
    return [method, fields.filter((_, at) => !usual.test(fields[at - (at % 2)])), body];
  };
  await show('get', async () => (await fetch(`${origin}/a b?c#d`)).json());
  await show('own headers', async () =>
    (await fetch(origin, { headers: { Accept: 'a', 'User-Agent': 'b', Host: 'c', Range: 'd' } })).json(),
  );
  await show('string', () =>
    send({
      method: 'POST',
      body: 'h\u00e9',
      headers: [
        ['X', '1'],
        ['x', '2'],
      ],
    }),
  );
  await show('no body', () => send({ method: 'POST' }));
  await show('delete', () => send({ method: 'DELETE' }));
  await show('bytes', () => send({ method: 'PUT', body: new Uint8Array([97]) }));
  await show('blob', () => send({ method: 'PUT', body: new Blob(['ab'], { type: 'a/b' }) }));
  const stream = () => ReadableStream.from([Buffer.from('a'), Buffer.alloc(0), Buffer.from('b')]);
  await show('stream', () => send({ method: 'POST', body: stream(), duplex: 'half' }));
  await show('stream of known length', () =>
    send({ method: 'POST', body: stream(), duplex: 'half', headers: { 'content-length': 2 } }),
  );
  await show('cache and referrer', () => send({ cache: 'no-store', referrer: `${origin}/r#f` }));
  await show(
    'request object',
    async () => (await (await fetch(new Request(origin, { method: 'PATCH', body: 'r' }))).json())[3],
  );
  await show('response', async () => {
    const response = await fetch(`${origin}/a#b`, { method: 'HEAD' });
    const { status, statusText, ok, type, url, redirected, body } = response;
    return [status, statusText, ok, type, url, redirected, body, [...response.headers.keys()]];
  });
  console.log('connections are reused:', connections <= 4);
  await show('short stream', () =>
    send({ method: 'POST', body: stream(), duplex: 'half', headers: { 'content-length': 3 } }),
  );
  for (const name of ['transfer-encoding', 'keep-alive', 'upgrade', 'expect', 'connection', 'content-length']) {
    await show(name, () => send({ method: 'POST', headers: { [name]: 'a b' } }));
  }
  await show('control character', () => send({ headers: { a: 'a\x01b' } }));
});
