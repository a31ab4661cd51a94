// Closing a server drops its idle connections, and closeAllConnections the busy ones.
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const { exchange, listen } = require('./fixtures/exchange');

const get = (path) => `GET ${path} HTTP/1.1\r\nHost: a\r\n\r\n`;
const server = http.createServer((req, res) => req.url === '/busy' || res.end());

listen(server).then(async (target) => {
  server.maxRequestsPerSocket = 2;
  server.on('dropRequest', (req) => console.log('dropped', req.url));
  console.log(
    (await exchange(target, get('/1') + get('/2') + get('/3'), { end: true })).match(/^(HTTP|Conn|Keep).*/gm),
  );

  const idle = net.connect(target);
  idle.write(get('/'));
  await once(idle, 'data');
  const busy = net.connect(target).resume();
  busy.write(get('/busy'));
  const [req, res] = await once(server, 'request');
  req.signal.addEventListener('abort', () => console.log('signal aborted'));
  res.on('close', () => console.log('response closed, finished:', res.writableFinished));

  server.close(() => console.log('server closed'));
  await once(idle, 'close');
  console.log('busy is open:', !req.socket.destroyed);
  server.closeAllConnections();
});
