// What X509Certificate reads from a certificate, and what it checks.
const { X509Certificate, createPrivateKey, createPublicKey } = require('node:crypto');
const { pem } = require('./fixtures/keys');
const { show } = require('./fixtures/show');

const root = new X509Certificate(pem('p256-certificate'));
const leaf = new X509Certificate(Buffer.from(`\ufeff${pem('rsa-certificate').replaceAll('\n', '\r\n')}`));
const fields =
  `subject issuer subjectAltName infoAccess ca serialNumber validFrom validTo validFromDate validToDate keyUsage
  fingerprint fingerprint256 signatureAlgorithm signatureAlgorithmOid issuerCertificate`.split(/\s+/);
for (const certificate of [root, leaf]) {
  for (const field of fields) console.log(field, JSON.stringify(certificate[field]));
  const legacy = certificate.toLegacyObject();
  console.log(
    JSON.stringify([
      legacy.subject,
      legacy.bits,
      legacy.raw.equals(certificate.raw),
      certificate.fingerprint512.length,
    ]),
  );
}
console.log(`${leaf}` === pem('rsa-certificate'), leaf.toJSON() === `${new X509Certificate(leaf.raw)}`);
console.log(
  leaf.publicKey.equals(createPublicKey(pem('rsa'))),
  leaf.checkPrivateKey(createPrivateKey(pem('rsa'))),
  leaf.checkPrivateKey(createPrivateKey(pem('p256'))),
);
console.log(leaf.checkIssued(root), root.checkIssued(root), root.checkIssued(leaf));
console.log(
  [root.publicKey, leaf.publicKey, createPublicKey(pem('p384')), createPublicKey(pem('ed25519'))].map((key) =>
    leaf.verify(key),
  ),
);

for (const name of [
  'EXAMPLE.test',
  'a.sub.example.test',
  'a.b.sub.example.test',
  'sub.example.test',
  '.example.test',
  'leaf.test',
]) {
  const options = [
    {},
    { wildcards: false },
    { multiLabelWildcards: true },
    { singleLabelSubdomains: true },
    { subject: 'never' },
  ];
  console.log(name, ...options.map((option) => root.checkHost(name, option) ?? leaf.checkHost(name, option)));
}
for (const address of ['mail@EXAMPLE.test', 'MAIL@example.test', 'leaf@example.test'])
  console.log(root.checkEmail(address), leaf.checkEmail(address));
for (const address of ['127.0.0.1', '127.0.0.2', '::1', '0:0::0:1', 'other'])
  show(address, () => root.checkIP(address));

show('not a certificate', () => new X509Certificate('text'));
show('number', () => new X509Certificate(1));
show('issuer', () => leaf.checkIssued({}));
show('private key', () => leaf.verify(createPrivateKey(pem('p256'))));
show('public key', () => leaf.checkPrivateKey(leaf.publicKey));
show('key', () => leaf.verify('key'));
show('subject option', () => leaf.checkHost('a', { subject: 'other' }));
show('zero byte', () => leaf.checkHost('a\0b'));
