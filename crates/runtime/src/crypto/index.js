// The `crypto` global (Web Cryptography API): random values, UUIDs and digests.

const { defineInterface } = require('runtime/interface');
const { classOf } = native('introspect');
const binding = native('crypto');

const MOST_RANDOM_BYTES = 65536;
const INTEGER_ARRAY = /^(Big)?(Int|Uint)/;
const DIGEST_NAME = /^(SHA-(1|256|384|512)|SHA3-(256|384|512))$/i;
const MISSING_METHODS = `encrypt decrypt sign verify generateKey deriveKey deriveBits importKey exportKey wrapKey unwrapKey
  getPublicKey encapsulateBits encapsulateKey decapsulateBits decapsulateKey`;

const errors = () => require('runtime/errors');
const domException = (message, name) => new (require('runtime/exception').DOMException)(message, name);

function misuse(code, className, method, problem) {
  return errors().codedError(TypeError, code, `Failed to execute '${method}' on '${className}': ${problem}`);
}

function checkCount(className, method, given, required) {
  if (given >= required) return;
  const problem = `${required} argument${required > 1 ? 's' : ''} required, but only ${given} present.`;
  throw misuse('ERR_MISSING_ARGS', className, method, problem);
}

class Crypto {
  constructor() {
    throw errors().illegalConstructor();
  }

  get subtle() {
    if (this !== crypto) throw errors().invalidThis('Crypto');
    return subtle;
  }

  getRandomValues(array) {
    if (this !== crypto) throw errors().invalidThis('Crypto');
    checkCount('Crypto', 'getRandomValues', arguments.length, 1);
    if (!ArrayBuffer.isView(array) || !INTEGER_ARRAY.test(classOf(array))) {
      throw domException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MOST_RANDOM_BYTES) {
      throw new (require('runtime/exception').QuotaExceededError)('The requested length exceeds 65,536 bytes');
    }
    binding.fillRandom(array);
    return array;
  }

  randomUUID() {
    if (this !== crypto) throw errors().invalidThis('Crypto');
    return binding.randomUuid();
  }
}

/** https://w3c.github.io/webcrypto/#algorithm-normalization-normalize-an-algorithm */
function normalizeDigest(algorithm) {
  const name = Object(algorithm) === algorithm ? algorithm.name : `${algorithm}`;
  if (name === undefined) {
    const problem = "passed algorithm cannot be converted to 'Algorithm' because 'name' is required in 'Algorithm'.";
    throw errors().codedError(TypeError, 'ERR_MISSING_OPTION', `Failed to normalize algorithm: ${problem}`);
  }
  const hash = DIGEST_NAME.test(name) && require('runtime/crypto/hashes').findHash(`${name}`);
  if (!hash) throw domException('Unrecognized algorithm name', 'NotSupportedError');
  return hash;
}

class SubtleCrypto {
  constructor() {
    throw errors().illegalConstructor();
  }

  digest(algorithm, data) {
    const given = arguments.length;
    return new Promise((resolve, reject) => {
      if (this !== subtle) throw errors().invalidThis('SubtleCrypto');
      checkCount('SubtleCrypto', 'digest', given, 2);
      if (!ArrayBuffer.isView(data) && (Object(data) !== data || classOf(data) !== 'ArrayBuffer')) {
        const problem = '2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.';
        throw misuse('ERR_INVALID_ARG_TYPE', 'SubtleCrypto', 'digest', problem);
      }
      binding.digestLater(normalizeDigest(algorithm).id, data, (error, digest) =>
        error ? reject(error) : resolve(digest),
      );
    });
  }
}

for (const name of MISSING_METHODS.split(/\s+/)) {
  SubtleCrypto.prototype[name] = () => Promise.reject(errors().notImplemented(`crypto.subtle.${name}`));
}

/** Nothing makes one yet. Programs test for the class. */
class CryptoKey {
  constructor() {
    throw errors().illegalConstructor();
  }
}

for (const Class of [Crypto, SubtleCrypto, CryptoKey]) defineInterface(Class);

const crypto = Object.create(Crypto.prototype);
const subtle = Object.create(SubtleCrypto.prototype);

module.exports = { Crypto, CryptoKey, SubtleCrypto, crypto };
