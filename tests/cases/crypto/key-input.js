// Keys from untidy files and certificates, and input that is not a key.
const { KeyObject, createPrivateKey, createPublicKey, createSecretKey } = require('node:crypto');
const { isKeyObject } = require('node:util').types;
const { pem } = require('./fixtures/keys');
const { show } = require('./fixtures/show');

const text = pem('p256');
const key = createPrivateKey(text);
const publicKey = createPublicKey(key);
const publicText = publicKey.export({ type: 'spki', format: 'pem' });
const jwk = key.export({ format: 'jwk' });
const der = key.export({ type: 'pkcs8', format: 'der' });

show('CRLF and BOM', () => createPrivateKey(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)).equals(key));
show('among other things', () => createPrivateKey(`a note\n${pem('p256-certificate')}${text}\nmore`).equals(key));
show('certificate', () => createPublicKey(pem('p256-certificate')).equals(publicKey));
show('encoded', () =>
  createPrivateKey({ key: der.toString('hex'), encoding: 'hex', format: 'der', type: 'pkcs8' }).equals(key),
);
show('public part of a JWK', () => createPublicKey({ key: jwk, format: 'jwk' }).equals(publicKey));
console.log(isKeyObject(key), isKeyObject({}), key.equals(createPrivateKey(pem('p384'))), key.symmetricKeySize);

show('not PEM', () => createPrivateKey('secret'));
show('not PEM, public', () => createPublicKey('secret'));
show('public as private', () => createPrivateKey(publicText));
show('private object', () => createPrivateKey(key));
show('public object', () => createPublicKey(publicKey));
show('number', () => createPublicKey(1));
show('format', () => createPrivateKey({ key: text, format: 'other' }));
show('DER needs a type', () => createPrivateKey({ key: der, format: 'der' }));
show('JWK type', () => createPublicKey({ key: { kty: 'other' }, format: 'jwk' }));
show('JWK curve', () => createPublicKey({ key: { ...jwk, crv: 'other' }, format: 'jwk' }));
show('JWK off the curve', () =>
  createPublicKey({ key: { kty: 'EC', crv: 'P-256', x: jwk.x, y: jwk.x }, format: 'jwk' }),
);
show('JWK without d', () => createPrivateKey({ key: { ...jwk, d: undefined }, format: 'jwk' }));
show('every cut is refused', () =>
  Array.from(der.keys()).every((length) => {
    try {
      return !createPrivateKey({ key: der.subarray(0, length), format: 'der', type: 'pkcs8' });
    } catch {
      return true;
    }
  }),
);
show('export without options', () => key.export());
show('export type', () => key.export({ type: 'spki', format: 'pem' }));
show('export format', () => key.export({ type: 'pkcs8', format: 'other' }));
show('equals', () => key.equals({}));
show('constructor', () => new KeyObject('secret', {}));

const bytes = Buffer.from('abc');
const secret = createSecretKey(bytes);
bytes.fill(0);
secret.export().fill(0);
console.log(
  secret.type,
  secret.symmetricKeySize,
  secret.export(),
  secret.export({ format: 'jwk' }),
  secret.asymmetricKeyType,
);
console.log(['abc', 'abd', 'ab'].map((other) => secret.equals(createSecretKey(other))));
show('secret format', () => secret.export({ format: 'pem' }));
show('secret as public', () => createPublicKey(secret));
show('secret input', () => createSecretKey(1));
