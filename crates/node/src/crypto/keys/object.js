// KeyObject and its three kinds.

const { HostObject, recipe } = require('runtime/messaging/clone');
const { hasBrand, registerBrand } = require('runtime/types/brands');
const { validateObject, validateOneOf } = require('runtime/validate');
const { BYTES_TYPES, coded, errors, newBuffer, toBuffer } = require('node/crypto/common');
const { typeOfKind } = require('runtime/crypto/keys/curves');
const { equalInConstantTime } = native('crypto');
const keys = native('keys');

/** Shows the constructor that the contents come from here. */
const TRUSTED = Symbol('trusted');

let isKeyObject;
/** The bytes of a secret key or the native handle of another. The key's type must be one of those that follow it. */
let contentsOf;

const cryptoKeys = () => require('runtime/crypto/subtle/key');

class KeyObject extends HostObject {
  #type;
  #contents;

  constructor(type, contents, source) {
    if (!['secret', 'public', 'private'].includes(type)) throw errors().invalidArgValue('type', type);
    if (source !== TRUSTED) throw errors().invalidArgType('handle', 'object', contents);
    super();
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

  static from(key) {
    if (!hasBrand(key, 'CryptoKey')) throw errors().invalidArgType('key', 'CryptoKey', key);
    return asKeyObject(key);
  }

  get type() {
    return this.#type;
  }

  equals(other) {
    if (!isKeyObject(other)) throw errors().invalidArgType('otherKeyObject', 'KeyObject', other);
    if (this.#type !== other.#type) return false;
    return (this.#type === 'secret' ? equalInConstantTime : keys.areEqual)(this.#contents, other.#contents);
  }

  toCryptoKey(algorithm, extractable, usages) {
    return require('runtime/crypto/subtle').adoptMaterial(this.#contents, algorithm, extractable, usages);
  }

  [recipe]() {
    return [
      'node/crypto/keys/object',
      'fromClone',
      [this.#type, cryptoKeys().packMaterial(this.#type, this.#contents)],
    ];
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
    if (!/^(rsa|dsa)/.test(kind)) return typeOfKind(kind) === 'ec' ? { namedCurve: kind } : {};
    const [modulusLength, divisorLength] = keys.sizes(handle);
    if (kind === 'dsa') return { modulusLength, divisorLength };
    const publicExponent = BigInt(`0x0${newBuffer(keys.rsaIntegers(handle, false)[1]).toString('hex')}`);
    const [hashAlgorithm, mgf1HashAlgorithm, saltLength] = keys.pssLimits(handle) ?? [];
    return { modulusLength, publicExponent, ...(hashAlgorithm && { hashAlgorithm, mgf1HashAlgorithm, saltLength }) };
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

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };
const keyObject = (type, contents) => new CLASSES[type](type, contents, TRUSTED);

/** A KeyObject as it is, one for a CryptoKey, and otherwise undefined. */
function asKeyObject(value) {
  if (!hasBrand(value, 'CryptoKey')) return isKeyObject(value) ? value : undefined;
  const { type, material } = cryptoKeys().keyStates.of(value);
  return keyObject(type, material);
}

module.exports = {
  asKeyObject,
  fromClone: ([type, packed]) => keyObject(type, cryptoKeys().unpackMaterial(type, packed)),
  KeyObject,
  contentsOf,
  createSecretKey: (key, encoding) => keyObject('secret', new Uint8Array(toBuffer(key, 'key', encoding, BYTES_TYPES))),
  isKeyObject,
  privateKeyObject: (handle) => keyObject('private', handle),
  publicKeyObject: (handle) => keyObject('public', keys.publicPart(handle)),
};
