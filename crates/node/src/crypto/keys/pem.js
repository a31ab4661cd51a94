// PEM text (RFC 7468), with the older encryption that it announces in headers (RFC 1421, as OpenSSL writes it).

const { Buffer } = require('node/buffer');

const BOUNDARY = /-----(BEGIN|END) ([A-Z0-9 ]+)-----/g;
const ENCRYPTION_HEADERS = /^\s*Proc-Type: 4,ENCRYPTED\s+DEK-Info: ([\w-]+),([\da-f]+)/i;

/** `{ label, body }` for each block. Text between blocks is ignored. */
function findBlocks(text) {
  const blocks = [];
  let opening = null;
  for (const match of text.matchAll(BOUNDARY)) {
    if (match[1] === 'END' && opening?.[2] === match[2]) {
      blocks.push({ label: match[2], body: text.slice(opening.index + opening[0].length, match.index) });
    }
    opening = match[1] === 'BEGIN' ? match : null;
  }
  return blocks;
}

/** Runs `input` through a cipher whose key is derived as by OpenSSL's EVP_BytesToKey with one round of MD5. */
function runCipher(create, name, iv, passphrase, input) {
  const { createHash } = require('node/crypto/hash');
  const { keyLength } = require('node/crypto/cipher/catalogue').cipherNamed(name).info;
  const extend = (previous) => createHash('md5').update(previous).update(passphrase).update(iv.subarray(0, 8)).digest();
  const first = extend('');
  const cipher = create(name, Buffer.concat([first, extend(first)], keyLength), iv);
  return Buffer.concat([cipher.update(input), cipher.final()]);
}

const isEncrypted = ({ label, body }) => label.startsWith('ENCRYPTED') || ENCRYPTION_HEADERS.test(body);

/** The DER in a block. `passphrase` is needed if it has encryption headers. */
function decode({ body }, passphrase) {
  const headers = ENCRYPTION_HEADERS.exec(body);
  if (headers === null) return Buffer.from(body, 'base64');
  const [all, name, iv] = headers;
  const { createDecipheriv } = require('node/crypto/cipher');
  return runCipher(
    createDecipheriv,
    name,
    Buffer.from(iv, 'hex'),
    passphrase,
    Buffer.from(body.slice(all.length), 'base64'),
  );
}

const encode = (label, der, headers = '') =>
  `-----BEGIN ${label}-----\n${headers}${der.toString('base64').replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;

function encodeEncrypted(label, der, { name, ivLength }, passphrase) {
  const iv = require('node/crypto/random').randomBytes(ivLength);
  const headers = `Proc-Type: 4,ENCRYPTED\nDEK-Info: ${`${name},${iv.toString('hex')}`.toUpperCase()}\n\n`;
  return encode(label, runCipher(require('node/crypto/cipher').createCipheriv, name, iv, passphrase, der), headers);
}

/** The label for each type of key and of encoding. */
const LABELS = {
  private: { __proto__: null, pkcs1: 'RSA PRIVATE KEY', pkcs8: 'PRIVATE KEY', sec1: 'EC PRIVATE KEY' },
  public: { __proto__: null, pkcs1: 'RSA PUBLIC KEY', spki: 'PUBLIC KEY' },
};

module.exports = { LABELS, decode, encode, encodeEncrypted, findBlocks, isEncrypted };
