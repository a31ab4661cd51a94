// One I/O callback schedules something for each later phase, last phase first.
const net = require('node:net');

const server = net.createServer((socket) => {
  socket.once('data', () => {
    console.log('poll: data has come');
    setTimeout(() => console.log('timers: a timer, though it was due all along'), 0);
    client.destroy().on('close', () => console.log('closing: a socket has closed'));
    setImmediate(() => {
      console.log('check: an immediate');
      setImmediate(() => console.log('check, a turn later: the immediate that it set'));
    });
    socket.end(() => console.log('pending: a shutdown is complete'));
    server.close();
    for (const due = performance.now() + 5; performance.now() < due;);
  });
});
const client = new net.Socket();
server.listen(0, '127.0.0.1', () => client.connect(server.address().port, '127.0.0.1').write('hello'));
