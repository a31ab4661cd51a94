// Sends a large stream over one loopback connection.
const net = require('node:net');
const { logText, scaled } = require('../support');
const chunk = logText(64 << 10);
const server = net.createServer((socket) => {
  let bytes = 0;
  socket
    .on('data', (data) => {
      bytes += data.length;
    })
    .on('end', () => console.log(bytes));
  server.close();
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  let left = scaled(8000);
  (function send() {
    while (left-- > 0) if (!client.write(chunk)) return client.once('drain', send);
    client.end();
  })();
});
