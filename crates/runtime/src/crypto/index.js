// The `crypto` global (Web Cryptography API): random values, UUIDs and digests. What involves keys is in subtle/.

const { defineInterface, exportLazily, promising } = require('runtime/interface');
const { classOf } = native('introspect');
const binding = native('crypto');

const MOST_RANDOM_BYTES = 65536;
const INTEGER_ARRAY = /^(Big)?(Int|Uint)/;
/** How many arguments each operation of subtle/ requires. */
const KEY_OPERATIONS = {
  encrypt: 3,
  decrypt: 3,
  sign: 3,
  verify: 4,
  generateKey: 3,
  deriveKey: 5,
  deriveBits: 2,
  importKey: 5,
  exportKey: 2,
  wrapKey: 4,
  unwrapKey: 7,
  getPublicKey: 2,
};
const MISSING_METHODS = ['encapsulateBits', 'encapsulateKey', 'decapsulateBits', 'decapsulateKey'];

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

class SubtleCrypto {
  constructor() {
    throw errors().illegalConstructor();
  }

  digest(algorithm, data) {
    return operate(this, 'digest', arguments.length, 2, () => {
      const { bytesOf, hashIdOf, hashOf, later } = require('runtime/crypto/subtle/parameters');
      const bytes = ArrayBuffer.isView(data)
        ? data
        : bytesOf(data, "Failed to execute 'digest' on 'SubtleCrypto': 2nd argument");
      return later((done) => binding.digestLater(hashIdOf(hashOf(algorithm)), undefined, bytes, done));
    });
  }
}

function operate(receiver, name, given, required, steps) {
  return promising(() => {
    if (receiver !== subtle) throw errors().invalidThis('SubtleCrypto');
    checkCount('SubtleCrypto', name, given, required);
    return Promise.resolve(steps());
  });
}

for (const [name, required] of Object.entries(KEY_OPERATIONS)) {
  const { [name]: method } = {
    [name](...args) {
      return operate(this, name, args.length, required, () => require('runtime/crypto/subtle')[name](...args));
    },
  };
  SubtleCrypto.prototype[name] = Object.defineProperty(method, 'length', { value: required });
}

for (const name of MISSING_METHODS) {
  SubtleCrypto.prototype[name] = () => Promise.reject(errors().notImplemented(`crypto.subtle.${name}`));
}

for (const Class of [Crypto, SubtleCrypto]) defineInterface(Class);

const crypto = Object.create(Crypto.prototype);
const subtle = Object.create(SubtleCrypto.prototype);

module.exports = { Crypto, SubtleCrypto, crypto };
exportLazily(module.exports, { 'runtime/crypto/subtle/key': ['CryptoKey'] });
