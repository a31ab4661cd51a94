// A server that asks for a certificate verifies it against its own `ca`.
const { cert, identity, key, meet } = require('./fixtures');

const asking = { requestCert: true, ca: cert('root') };
const lenient = { ...asking, rejectUnauthorized: false };
const stranger = { cert: cert('self'), key: key('self') };
const cases = {
  trusted: [asking, identity],
  'trusted over TLS 1.2': [asking, { ...identity, maxVersion: 'TLSv1.2' }],
  'version 1': [asking, { ...identity, cert: cert('version1') }],
  'encrypted key': [asking, { cert: cert('leaf'), key: key('leaf-encrypted'), passphrase: 'sesame' }],
  stranger: [asking, stranger],
  'stranger let in': [lenient, stranger],
  'expired let in': [lenient, { ...identity, cert: cert('expired') }],
  'none let in': [lenient, {}],
};

(async () => {
  for (const [name, [server, client]] of Object.entries(cases)) {
    const look = (socket) =>
      `${socket.authorized} ${socket.authorizationError} ${socket.getPeerCertificate().subject?.CN}`;
    console.log(`${name}: ${(await meet(server, client, look)).server}`);
  }
})();
