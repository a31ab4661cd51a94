// A server picks its certificate by the name that the client asks for.
const { once } = require('node:events');
const tls = require('node:tls');
const { cert, identity, key, listen, meet } = require('./fixtures');

const rsa = { cert: cert('rsa'), key: key('rsa') };
const look = (socket, side) => (side === 'client' ? socket.getPeerCertificate().subject.CN : socket.servername);

(async () => {
  const callbacks = {
    now: (_name, done) => done(null, tls.createSecureContext(rsa)),
    later: (_name, done) => setTimeout(done, 5, null, tls.createSecureContext(rsa)),
    none: (_name, done) => done(null),
    failing: (_name, done) => done(Object.assign(new Error('no'), { code: 'MINE' })),
  };
  for (const [name, SNICallback] of Object.entries(callbacks)) {
    const { client, server } = await meet({ SNICallback }, {}, look);
    console.log(name, client, server);
  }
  console.log('no name', (await meet({ SNICallback: callbacks.now }, { servername: undefined }, look)).server);

  const { server, target } = await listen(identity, (socket) => socket.end());
  server.addContext('*.example.test', rsa);
  for (const servername of ['a.example.test', 'localhost']) {
    const socket = tls.connect({ ...target, servername }).resume();
    await once(socket, 'secureConnect');
    console.log(servername, look(socket, 'client'));
  }
  server.close();
})();
