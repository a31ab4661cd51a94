// Bodies stream in both directions with backpressure, are decoded, and an idle connection does not hold the loop.
const http = require('node:http');
const zlib = require('node:zlib');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { readText, show } = require('./fixtures/outcome');

const text = 'many words '.repeat(20000);
const encoded = {
  gzip: zlib.gzipSync(text),
  'x-gzip': zlib.gzipSync(text),
  deflate: zlib.deflateSync(text),
  Deflate: zlib.deflateRawSync(text),
  br: zlib.brotliCompressSync(text),
  zstd: zlib.zstdCompressSync(text),
  'deflate, gzip': zlib.gzipSync(zlib.deflateSync(text)),
  unknown: text,
  GZIP: 'not gzip at all',
  Gzip: '',
};
const block = Buffer.alloc(1 << 20);
let blocksSent = 0;

const server = http.createServer(async (req, res) => {
  const coding = req.headers['x-coding'];
  if (coding) res.writeHead(200, { 'content-encoding': coding }).end(encoded[coding]);
  else if (req.method === 'POST') req.pipe(res);
  else {
    for (; blocksSent < 48; blocksSent++) if (!res.write(block)) await once(res, 'drain');
    res.end();
  }
});
server.keepAliveTimeout = 60000;
server.on('connection', (socket) => socket.unref());
server.unref().listen(0, '127.0.0.1', async () => {
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const coding of Object.keys(encoded)) {
    const get = () => fetch(origin, { headers: { 'x-coding': coding } });
    const sizes = async () => [(await (await get()).text()).length, (await readText((await get()).body)).length];
    await show(coding, () => sizes().catch((error) => `${error.name} ${error.cause.code}`));
  }

  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  writer.write(Buffer.from('one'));
  const reader = (await fetch(origin, { method: 'POST', body: readable, duplex: 'half' })).body.getReader();
  console.log('echo', `${Buffer.from((await reader.read()).value)}`);
  writer.write(Buffer.from('two'));
  console.log('echo', `${Buffer.from((await reader.read()).value)}`);
  writer.close();
  console.log(await reader.read());

  const response = await fetch(origin);
  await sleep(100);
  console.log('an unread body holds the server back:', blocksSent < 24);
  let size = 0;
  for await (const chunk of response.body) size += chunk.length;
  console.log(size);
});
