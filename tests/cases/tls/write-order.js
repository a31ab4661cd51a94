// A write completes in the check phase, so a large one asks for a pause.
const tls = require('node:tls');
const { identity, listen } = require('./fixtures');

listen(identity, (socket) => socket.resume().write('x')).then(({ server, target }) => {
  const socket = tls.connect(target).once('data', () => {
    console.log(socket.write(Buffer.alloc(70_000), () => console.log('written')));
    process.nextTick(() => queueMicrotask(() => console.log('drained the ticks')));
    setImmediate(() => {
      console.log('immediate');
      socket.end();
      server.close();
    });
  });
});
