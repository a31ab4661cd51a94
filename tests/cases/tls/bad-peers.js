// A peer that does not speak TLS, hangs up or stays silent is an error with Node's code.
const { once } = require('node:events');
const net = require('node:net');
const tls = require('node:tls');
const { identity, listen } = require('./fixtures');

(async () => {
  const { server, target } = await listen({ ...identity, handshakeTimeout: 100 });
  for (const words of ['GET / HTTP/1.1\r\n\r\n', 'junk junk junk', '', undefined]) {
    const socket = net.connect(target).on('error', () => {});
    if (words !== undefined) socket.end(words);
    const [error, refused] = await once(server, 'tlsClientError');
    console.log('server:', error.code);
    refused.destroy();
    socket.destroy();
  }
  server.close();

  for (const words of ['HTTP/1.1 400 Bad Request\r\n\r\n', '']) {
    const plain = net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(words)));
    await once(plain.listen(0, '127.0.0.1'), 'listening');
    const [error] = await once(tls.connect(plain.address().port, '127.0.0.1'), 'error');
    console.log('client:', error.code);
    plain.close();
  }
})();
