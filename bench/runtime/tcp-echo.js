// Bounces a 64-byte message over one loopback TCP connection.
'use strict';
const N = Math.max(1, Math.round(30000 * Number(process.argv[2] || 1)));
const net = require('node:net');
const server = net.createServer({ noDelay: true }, (socket) => socket.on('data', (data) => socket.write(data)));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect({ port: server.address().port, host: '127.0.0.1', noDelay: true });
  let rounds = 0,
    bytes = 0,
    sum = 0;
  const send = () => client.write(Buffer.allocUnsafe(64).fill(rounds & 255));
  client.on('connect', send);
  client.on('data', (data) => {
    bytes += data.length;
    if (bytes % 64 !== 0) return;
    sum += data[data.length - 1];
    if (++rounds < N) return void send();
    console.log('tcp-echo', rounds, bytes, sum);
    client.end();
    server.close();
  });
});
