// Posts JSON and large bodies over kept-alive connections, and gets chunked answers.
const http = require('node:http');
const { logText, scaled } = require('../support');
const bodies = [JSON.stringify({ items: Array.from({ length: 50 }, (_, id) => ({ id })) }), logText(128 << 10)];
const server = http.createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    response.writeHead(200, { 'content-type': 'text/plain' }).write('got ');
    response.end(Buffer.concat(chunks));
  });
});
let left = scaled(5000);
let bytes = 0;
function post(done) {
  if (left-- <= 0) return done();
  const options = { host: '127.0.0.1', port: server.address().port, method: 'POST' };
  const read = (response) => response.on('data', (chunk) => (bytes += chunk.length)).on('end', () => post(done));
  http.request(options, read).end(bodies[left % 5 === 0 ? 1 : 0]);
}
server.listen(0, '127.0.0.1', async () => {
  await Promise.all(Array.from({ length: 8 }, () => new Promise(post)));
  console.log(bytes);
  server.close();
});
