// A TLSSocket made by hand, as database drivers make it, leaves the verdict on the server to the program.
const net = require('node:net');
const tls = require('node:tls');
const { cert, identity, listen } = require('./fixtures');

listen(identity, (socket) => socket.end(socket.servername)).then(({ server, target }) => {
  const plain = net.connect(target, () => {
    const socket = new tls.TLSSocket(plain, { secureContext: tls.createSecureContext({ ca: cert('self') }) });
    socket.setServername('a.example.test');
    socket.on('secure', () => console.log(socket.ssl.verifyError().code));
    socket.on('data', (data) => console.log(`${data}`)).on('close', () => server.close());
    socket._start();
  });
});
