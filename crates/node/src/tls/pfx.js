// The `pfx` option: PKCS #12 files, read into the PEM texts that the other options take.

const { codedError, invalidArgType } = require('runtime/errors');
const { Buffer } = require('node/buffer');
const pem = require('node/crypto/keys/pem');
const keys = native('keys');

function open(file, passphrase) {
  try {
    return keys.readPkcs12(file, passphrase);
  } catch (error) {
    if (error.code === 'ERR_OSSL_UNSUPPORTED') throw new Error('not enough data');
    if (error.code !== 'ERR_GYRE_NOT_IMPLEMENTED') throw new Error(error.message);
    throw Object.assign(codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported PKCS12 PFX data'), {
      cause: error,
    });
  }
}

/** The key, its certificate, and the other certificates of a file or of `{ buf, passphrase }`. */
function readPfx(entry, sharedPassphrase) {
  const file = entry?.buf ?? entry;
  if (typeof file !== 'string' && !ArrayBuffer.isView(file)) {
    throw invalidArgType('options.pfx', ['string', 'Buffer', 'TypedArray', 'DataView'], file);
  }
  const [key, found] = open(
    typeof file === 'string' ? Buffer.from(file) : file,
    entry.passphrase || sharedPassphrase || '',
  );
  const certificates = found.map((der) => Buffer.from(der));
  const own = key && certificates.find((der) => keys.areEqual(key, keys.fromDer('certificate', der)));
  if (!own) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Unable to load PFX certificate');
  return {
    key: pem.encode('PRIVATE KEY', Buffer.from(keys.toDer('pkcs8', key))),
    certificate: pem.encode('CERTIFICATE', own),
    issuers: certificates.filter((der) => der !== own).map((der) => pem.encode('CERTIFICATE', der)),
  };
}

module.exports = { readPfx };
