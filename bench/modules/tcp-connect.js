// Opens, uses and closes short-lived connections, twenty at a time.
const net = require('node:net');
const { scaled } = require('../support');
const server = net.createServer((socket) => socket.once('data', (data) => socket.end(data)));
let left = scaled(5000);
let bytes = 0;
function visit(done) {
  if (left-- <= 0) return done();
  const socket = net.connect(server.address().port, '127.0.0.1', () => socket.write('hello'));
  socket.on('data', (data) => (bytes += data.length)).on('close', () => visit(done));
}
server.listen(0, '127.0.0.1', async () => {
  await Promise.all(Array.from({ length: 20 }, () => new Promise(visit)));
  console.log(bytes);
  server.close();
});
