// Upgrade and CONNECT hand over the socket, with the bytes that came after the head.
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const { call, exchange, listen, readText } = require('./fixtures/exchange');

const headers = { connection: 'keep-alive, Upgrade', upgrade: 'echo' };
const fields = 'Host: a\r\nConnection: upgrade\r\nUpgrade: echo';
const server = http.createServer((req, res) => res.end(`plain, upgrade ${req.upgrade}`));

const echoAfter = (greeting) => (req, socket, head) => {
  console.log('server', req.method, req.url, req.complete, socket instanceof net.Socket, `[${head}]`);
  socket.write(`${greeting}\r\n\r\nearly `);
  socket.pipe(socket);
};

listen(server).then(async (target) => {
  console.log((await call({ ...target, headers, agent: false })).text);
  console.log(await call({ ...target, method: 'CONNECT', path: 'a:1' }).catch((error) => error.code));

  server.on('upgrade', echoAfter(`HTTP/1.1 101 Switching Protocols\r\n${fields}`));
  server.on('connect', echoAfter('HTTP/1.1 200 OK'));
  for (const [event, options] of [
    ['upgrade', { headers }],
    ['connect', { method: 'CONNECT', path: 'a:1' }],
  ]) {
    const [response, socket, head] = await once(http.get({ ...target, ...options }), event);
    console.log(
      'client',
      response.statusCode,
      `${head}${await readText(socket.end('late'))}`,
      http.globalAgent.totalSocketCount,
    );
  }
  await exchange(target, `POST /body HTTP/1.1\r\n${fields}\r\nContent-Length: 2\r\n\r\nabafter`, { end: true });

  const client = net.connect(target);
  client.write(`POST /slow HTTP/1.1\r\n${fields}\r\nContent-Length: 2\r\n\r\na`);
  const [req] = await once(server, 'upgrade');
  client.end('bafter');
  console.log(JSON.stringify((await readText(client)).split('\r\n').at(-1)), req.complete);
  server.close();
});
