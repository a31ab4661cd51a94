// A peer goes away in the middle of a long run of writes, which is reported as the failure of a write.
const net = require('node:net');

const server = net.createServer({ pauseOnConnect: true }, (peer) => {
  let rounds = 0;
  peer.on('error', ({ code, syscall }) => console.log(syscall, ['EPIPE', 'ECONNRESET'].includes(code)));
  peer.on('close', () => server.close());
  (function writeRound() {
    if (peer.destroyed) return;
    for (let count = 0; count < 20; count++) peer.write('abc');
    if (++rounds === 5) client.resetAndDestroy();
    setImmediate(writeRound);
  })();
});
const client = new net.Socket().resume();
server.listen(0, '127.0.0.1', () => client.connect(server.address().port, '127.0.0.1'));
