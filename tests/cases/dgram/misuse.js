// Bad arguments, and calls in the wrong state.
const dgram = require('node:dgram');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

attempt(() => dgram.createSocket('tcp'));
const socket = dgram.createSocket('udp4');
attempt(() => socket.address());
attempt(() => socket.getRecvBufferSize());
attempt(() => socket.remoteAddress());
attempt(() => socket.send(7, 9));
attempt(() => socket.send('x', 0));
attempt(() => socket.send('x', 0, 2, 9));
socket.bind(0, '127.0.0.1', () => {
  attempt(() => socket.bind(0));
  attempt(() => socket.setTTL(9));
  attempt(() => socket.setTTL(0));
  attempt(() => socket.setMulticastTTL(256));
  attempt(() => socket.setSendBufferSize(-1));
  attempt(() => socket.addMembership('nowhere'));
  const rival = dgram.createSocket('udp4').bind(socket.address().port, '127.0.0.1');
  rival.on('error', (error) => {
    console.log(error.code, error.syscall);
    rival.close();
    socket.close();
    attempt(() => socket.close());
  });
});
