// A server runs ticks and microtasks after each piece of a request's body, and a client only after the whole read.
const http = require('node:http');
const net = require('node:net');
const { exchange, listen } = require('./fixtures/exchange');

const chunks = 'Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n';

function watch(name, message) {
  const log = (what) => console.log(name, what, message.complete);
  log('head');
  process.nextTick(log, 'tick');
  queueMicrotask(() => log('microtask'));
  message.on('data', (data) => log(`data ${data}`)).on('end', () => log('end'));
}

const server = http.createServer((req, res) => {
  watch(req.url, req);
  res.on('finish', () => console.log(req.url, 'finish')).end();
});
const canned = net.createServer((socket) => socket.once('data', () => socket.end(`HTTP/1.1 200 OK\r\n${chunks}`)));

(async () => {
  const post = (path, rest) => `POST ${path} HTTP/1.1\r\nHost: a\r\n${rest}`;
  await exchange(await listen(server), post('/chunks', chunks) + post('/sized', 'Content-Length: 1\r\n\r\nc'), {
    end: true,
  });
  server.close();
  http
    .get({ ...(await listen(canned)), agent: false }, (res) => watch('client', res))
    .on('close', () => canned.close());
})();
