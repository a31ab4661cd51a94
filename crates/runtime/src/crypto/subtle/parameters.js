// Reads the arguments of SubtleCrypto and the members of its algorithm dictionaries, as Web IDL converts them.

const { findHash } = require('runtime/crypto/hashes');
const { classOf } = native('introspect');

const HASH_NAME = /^(SHA-(1|256|384|512)|SHA3-(256|384|512))$/;

const typeError = (code, message) => require('runtime/errors').codedError(TypeError, code, message);
const domError = (name, message, cause) =>
  new (require('runtime/exception').DOMException)(message, cause === undefined ? name : { name, cause });
const unrecognized = () => domError('NotSupportedError', 'Unrecognized algorithm name');
const operationFailed = (cause) =>
  domError('OperationError', 'The operation failed for an operation-specific reason', cause);

/** A copy of a BufferSource. `what` is its name in an error. */
function bytesOf(value, what) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice();
  if (Object(value) === value && classOf(value) === 'ArrayBuffer') return new Uint8Array(value).slice();
  throw typeError('ERR_INVALID_ARG_TYPE', `${what} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
}

function unsignedOf(value, what) {
  const number = Math.trunc(value);
  if (number >= 0 && number <= 0xffffffff) return number;
  throw typeError('ERR_OUT_OF_RANGE', `${what} is outside the expected range of 0 to 4294967295.`);
}

/** An algorithm's dictionary, or just its name. */
class Parameters {
  #members;

  constructor(algorithm) {
    this.#members = Object(algorithm) === algorithm ? algorithm : { name: `${algorithm}` };
    /** In capitals, since names match in any case. */
    this.name = `${this.required('name')}`.toUpperCase();
  }

  has(member) {
    return this.#members[member] !== undefined;
  }

  required(member) {
    const value = this.#members[member];
    if (value !== undefined) return value;
    const problem = `passed algorithm cannot be converted to 'Algorithm' because '${member}' is required in 'Algorithm'.`;
    throw typeError('ERR_MISSING_OPTION', `Failed to normalize algorithm: ${problem}`);
  }

  bytes(member) {
    return bytesOf(this.required(member), `Failed to normalize algorithm: '${member}'`);
  }

  unsigned(member) {
    return unsignedOf(this.required(member), `Failed to normalize algorithm: '${member}'`);
  }

  /** `{ name }`, as a key's algorithm holds it. */
  hash() {
    return hashOf(this.required('hash'));
  }
}

function hashOf(algorithm) {
  const { name } = new Parameters(algorithm);
  if (!HASH_NAME.test(name)) throw unrecognized();
  return { name };
}

const hashIdOf = ({ name }) => findHash(name).id;

/** Calls `start(callback)`, a native that works on the pool. */
const later = (start) =>
  new Promise((resolve, reject) => {
    start((error, result) => {
      if (!error) resolve(result);
      else reject(error.code === 'ERR_GYRE_NOT_IMPLEMENTED' ? error : operationFailed(error));
    });
  });

module.exports = {
  Parameters,
  bytesOf,
  domError,
  hashIdOf,
  hashOf,
  later,
  operationFailed,
  typeError,
  unrecognized,
  unsignedOf,
};
