// KeyObject and its three kinds.

const { registerBrand } = require('runtime/types/brands');
const { validateObject, validateOneOf } = require('runtime/validate');
const { BYTES_TYPES, coded, errors, newBuffer, toBuffer } = require('node/crypto/common');
const { typeOfKind } = require('node/crypto/keys/curves');
const { equalInConstantTime } = native('crypto');
const keys = native('keys');

/** Shows the constructor that the contents come from here. */
const TRUSTED = Symbol('trusted');

let isKeyObject;
/** The bytes of a secret key or the native handle of another. The key's type must be one of those that follow it. */
let contentsOf;

class KeyObject {
  #type;
  #contents;

  constructor(type, contents, source) {
    if (!['secret', 'public', 'private'].includes(type)) throw errors().invalidArgValue('type', type);
    if (source !== TRUSTED) throw errors().invalidArgType('handle', 'object', contents);
    this.#type = type;
    this.#contents = contents;
  }

  static {
    isKeyObject = (value) => typeof value === 'object' && value !== null && #type in value;
    contentsOf = (key, type, otherType) => {
      if (key.#type === type || key.#type === otherType) return key.#contents;
      const message = `Invalid key object type ${key.#type}, expected ${type}${otherType ? ` or ${otherType}` : ''}.`;
      throw coded('ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message, TypeError);
    };
  }

  /** Takes a CryptoKey, and none can exist yet. */
  static from(key) {
    throw errors().invalidArgType('key', 'CryptoKey', key);
  }

  get type() {
    return this.#type;
  }

  equals(other) {
    if (!isKeyObject(other)) throw errors().invalidArgType('otherKeyObject', 'KeyObject', other);
    if (this.#type !== other.#type) return false;
    return (this.#type === 'secret' ? equalInConstantTime : keys.areEqual)(this.#contents, other.#contents);
  }

  toCryptoKey() {
    throw errors().notImplemented('KeyObject.toCryptoKey');
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });
registerBrand('KeyObject', isKeyObject);

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return contentsOf(this, 'secret').length;
  }

  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = newBuffer(contentsOf(this, 'secret'));
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

const handleOf = (key) => contentsOf(key, 'private', 'public');

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return typeOfKind(keys.kindOf(handleOf(this)));
  }

  get asymmetricKeyDetails() {
    const handle = handleOf(this);
    const kind = keys.kindOf(handle);
    if (kind !== 'rsa') return typeOfKind(kind) === 'ec' ? { namedCurve: kind } : {};
    const exponent = newBuffer(keys.rsaIntegers(handle, false)[1]).toString('hex');
    return { modulusLength: keys.modulusBits(handle), publicExponent: BigInt(`0x0${exponent}`) };
  }

  export(options) {
    validateObject(options, 'options');
    return require('node/crypto/keys/output').exporterFor(
      this.type,
      this.asymmetricKeyType,
      options,
      'options',
    )(handleOf(this));
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

module.exports = {
  KeyObject,
  contentsOf,
  createSecretKey: (key, encoding) =>
    new SecretKeyObject('secret', new Uint8Array(toBuffer(key, 'key', encoding, BYTES_TYPES)), TRUSTED),
  isKeyObject,
  privateKeyObject: (handle) => new PrivateKeyObject('private', handle, TRUSTED),
  publicKeyObject: (handle) => new PublicKeyObject('public', keys.publicPart(handle), TRUSTED),
};
