// fetch rejects with the reason for an abort, and with a TypeError whose cause names any other failure.
const net = require('node:net');
const { once } = require('node:events');
const { readText, show, withServer } = require('./fixtures/outcome');

function handle(req, res) {
  if (req.url === '/hang-up') req.socket.end();
  else if (req.url === '/nonsense') req.socket.end('nonsense\r\n');
  else if (req.url === '/huge') res.writeHead(200, { a: 'a'.repeat(70000) }).end();
  else if (req.url === '/cut') res.writeHead(200, { 'content-length': 9 }).write('a', () => req.socket.end());
  else if (req.url === '/slow') res.write('a');
}

withServer(handle, async (origin, server) => {
  const closedByClient = () => once(server, 'request').then(([, res]) => once(res, 'close'));
  for (const path of ['/hang-up', '/nonsense', '/huge', '/cut'])
    await show(path, async () => (await fetch(origin + path)).text());
  await show('cut while streaming', async () => readText((await fetch(`${origin}/cut`)).body));
  await show('aborted already', () => fetch(origin, { signal: AbortSignal.abort() }));
  await show('timeout', () => fetch(origin, { signal: AbortSignal.timeout(20) }));
  for (const read of [(response) => response.text(), (response) => readText(response.body)]) {
    const closed = closedByClient();
    await show('aborted in the body', async () => {
      const controller = new AbortController();
      const reading = read(await fetch(`${origin}/slow`, { signal: controller.signal }));
      controller.abort('enough');
      return reading;
    });
    await closed;
  }
  const closed = closedByClient();
  await show('cancelled', async () => (await fetch(`${origin}/slow`)).body.cancel());
  await closed;
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error('no more')) });
  await show('failing upload', () => fetch(origin, { method: 'POST', body, duplex: 'half' }));

  const gone = net.createServer().listen(0, '127.0.0.1');
  await once(gone, 'listening');
  const { port } = gone.address();
  await once(gone.close(), 'close');
  await show('refused', () => fetch(`http://127.0.0.1:${port}/`));
  await show('bad URL', () => fetch('nowhere'));
  await show('unknown scheme', () => fetch('other:a'));
});
