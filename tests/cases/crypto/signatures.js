// Signing and verifying, in one call, in pieces and on the pool.
const crypto = require('node:crypto');
const { pem } = require('./fixtures/keys');
const { signatures } = require('./fixtures/made-by-node.json');
const { describe, show } = require('./fixtures/show');

const { createSign, createVerify, hash, sign, verify } = crypto;
const { RSA_PKCS1_PSS_PADDING: padding, RSA_PKCS1_OAEP_PADDING } = crypto.constants;
const message = Buffer.from('message');

for (const { key: name, hash: digest, options, signature } of signatures) {
  const key = { key: crypto.createPublicKey(pem(name)), ...options };
  const check = (data, bytes) => verify(digest, data, key, bytes);
  const theirs = Buffer.from(signature, 'base64');
  const inPieces = createVerify(digest).update('mess').update('616765', 'hex').verify(key, signature, 'base64');
  const ours = digest === 'sha1' || check(message, sign(digest, message, { key: pem(name), ...options }));
  console.log(
    name,
    digest,
    options,
    check(message, theirs),
    inPieces,
    ours,
    check(Buffer.from('other'), theirs),
    check(message, theirs.subarray(1)),
  );
}
for (const digest of ['sha224', 'RSA-SHA256', 'sha384', 'sha512', 'sha3-256']) {
  console.log(
    digest,
    hash('md5', sign(digest, message, pem('rsa'))),
    createSign(digest).update(message).sign(pem('rsa'), 'hex').slice(0, 32),
  );
}
show('default digest', () => hash('md5', sign(null, message, pem('rsa'))));
show('Ed25519', () => sign(null, message, pem('ed25519')));
show('Ed25519 verified', () =>
  ['message', 'other'].map((data) =>
    verify(null, Buffer.from(data), pem('ed25519'), sign(null, message, pem('ed25519'))),
  ),
);
show('fixed length', () => sign('sha512', message, { key: pem('p521'), dsaEncoding: 'ieee-p1363' }).length);
const salted = sign('sha256', message, { key: pem('rsa'), padding, saltLength: 11 });
show('salt lengths', () =>
  [11, 12, -1, -2, undefined].map((saltLength) =>
    verify('sha256', message, { key: pem('rsa'), padding, saltLength }, salted),
  ),
);
show('other padding', () => verify('sha256', message, pem('rsa'), salted));
show('zero signature', () =>
  verify('sha256', message, { key: pem('p256'), dsaEncoding: 'ieee-p1363' }, Buffer.alloc(64)),
);

const stream = createSign('sha256');
stream.end('message');
show('as a stream', () => hash('md5', stream.sign(pem('rsa'))));
show('twice', () => stream.sign(pem('rsa')));
show('unknown digest', () => createSign('other'));
show('unknown digest in one call', () => sign('other', message, pem('rsa')));
show('no key', () => createSign('sha256').sign());
show('public key', () => sign('sha256', message, crypto.createPublicKey(pem('rsa'))));
show('secret key', () => verify('sha256', message, crypto.createSecretKey('a'), message));
show('Ed25519 with a digest', () => sign('sha256', message, pem('ed25519')));
show('Ed25519 in pieces', () => createSign('sha256').sign(pem('ed25519')));
show('X25519', () => sign(null, message, pem('x25519')));
show('padding', () => sign('sha256', message, { key: pem('rsa'), padding: RSA_PKCS1_OAEP_PADDING }));
show('padding type', () => sign('sha256', message, { key: pem('rsa'), padding: 'pss' }));
show('long salt', () => sign('sha256', message, { key: pem('rsa'), padding, saltLength: 300 }));
show('encoding', () => sign('sha256', message, { key: pem('p256'), dsaEncoding: 'other' }));
show('signature', () => verify('sha256', message, pem('rsa'), 1));
show('short fixed signature', () =>
  createVerify('sha256').verify({ key: pem('p256'), dsaEncoding: 'ieee-p1363' }, message),
);

sign('sha256', message, pem('p256'), (error, signature) => {
  verify('sha256', message, pem('p256'), signature, (secondError, valid) => {
    console.log(error, Buffer.isBuffer(signature), secondError, valid);
    sign('sha256', message, { key: pem('rsa'), padding, saltLength: 300 }, (error) => console.log(describe(error)));
  });
});
