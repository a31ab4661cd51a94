// getPeerCertificate describes the certificate and, when asked, its issuers.
const { cert, key, meet } = require('./fixtures');

function summary({ raw, pubkey, fingerprint, fingerprint256, fingerprint512, modulus, issuerCertificate, ...rest }) {
  const sizes = [pubkey, fingerprint, fingerprint256, fingerprint512, modulus].map((value) => value?.length);
  return JSON.stringify({ ...rest, sizes, isBuffer: Buffer.isBuffer(raw) });
}

function chainOf(certificate) {
  const { subject, issuerCertificate } = certificate;
  return issuerCertificate === certificate ? [subject.CN] : [subject.CN, ...chainOf(issuerCertificate)];
}

const onClient = (look) => (socket, side) => side === 'client' && console.log(look(socket));

(async () => {
  const describe = onClient((socket) => summary(socket.getPeerCertificate()));
  await meet({}, {}, describe);
  await meet({ cert: cert('rsa'), key: key('rsa') }, {}, describe);
  const listIssuers = onClient((socket) => chainOf(socket.getPeerCertificate(true)));
  await meet({ cert: cert('chained', 'middle') }, {}, listIssuers);
  const seen = await meet({}, {}, (socket) => [socket.getCertificate().subject?.CN, socket.getPeerCertificate().ca]);
  console.log(seen.client, seen.server);
  const keys = await meet({}, {}, (socket) => socket.exportKeyingMaterial(16, 'label').toString('hex'));
  console.log('same keying material', keys.client === keys.server, keys.client.length);
})();
