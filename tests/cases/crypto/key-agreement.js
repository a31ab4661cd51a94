// Elliptic-curve Diffie-Hellman, with key objects and with the ECDH class.
const {
  ECDH,
  createECDH,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
} = require('node:crypto');
const { pem } = require('./fixtures/keys');
const { show } = require('./fixtures/show');

const pair = (name, other = name) => ({
  privateKey: createPrivateKey(pem(name)),
  publicKey: createPublicKey(pem(other)),
});
for (const name of ['x25519', 'p256', 'p384', 'p521']) show(name, () => diffieHellman(pair(name)));
const [left, right] = [generateKeyPairSync('x25519'), generateKeyPairSync('x25519')];
console.log(
  diffieHellman({ ...left, publicKey: right.publicKey }).equals(diffieHellman({ ...right, publicKey: left.publicKey })),
);
show('different types', () => diffieHellman(pair('p256', 'x25519')));
show('different curves', () => diffieHellman(pair('p256', 'p384')));
show('signing keys', () => diffieHellman(pair('ed25519')));

const [first, second] = [createECDH('prime256v1'), createECDH('prime256v1')];
show('no keys yet', () => first.getPublicKey());
show('no private key yet', () => first.getPrivateKey());
show('no secret yet', () => first.computeSecret(second.generateKeys()));
first.setPrivateKey('0102', 'hex');
console.log(
  first.getPrivateKey(),
  ['uncompressed', 'compressed', 'hybrid'].map((format) => first.getPublicKey('hex', format)),
);
console.log(
  first.computeSecret(second.generateKeys('base64', 'compressed'), 'base64', 'hex') ===
    second.computeSecret(first.getPublicKey()).toString('hex'),
);
show('convert', () => ECDH.convertKey(first.getPublicKey(null, 'compressed'), 'prime256v1'));
show('off the curve', () => first.computeSecret(Buffer.alloc(65, 4)));
show('convert off the curve', () => ECDH.convertKey(Buffer.alloc(65, 4), 'prime256v1'));
show('zero', () => first.setPrivateKey(Buffer.alloc(32)));
show('format', () => first.getPublicKey('hex', 'other'));
show('curve', () => createECDH('other'));

diffieHellman(pair('x25519'), (error, secret) => console.log(error, secret.length));
