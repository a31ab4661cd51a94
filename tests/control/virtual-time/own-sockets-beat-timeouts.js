// An exchange between the program's own sockets takes no time, however large; its idle timeouts come at once.
const http = require('node:http');

const minutes = () => Math.round(performance.now() / 60_000);
const server = http.createServer((request, response) => {
  if (request.url === '/silent') return response.setTimeout(600_000, () => console.log('idle at', minutes()));
  for (let i = 0; i < 200; i++) setImmediate(() => response.write('x'));
  setImmediate(() => response.end(Buffer.alloc(20_000_000)));
});

server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  const large = await fetch(url, { signal: AbortSignal.timeout(5000) });
  console.log((await large.arrayBuffer()).byteLength, 'bytes at', minutes());
  http.get(`${url}/silent`, { agent: false, signal: AbortSignal.timeout(3_600_000) }).on('error', (error) => {
    console.log(error.name, 'at', minutes());
    server.close();
  });
});
