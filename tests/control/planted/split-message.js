// Takes each chunk from a socket for a whole message.
const net = require('node:net');

const server = net.createServer((socket) => socket.end('{"answer":42}'));
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1').on('close', () => server.close());
  if (process.env.FIXED) require('node:stream/consumers').json(socket);
  else socket.on('data', JSON.parse);
});
