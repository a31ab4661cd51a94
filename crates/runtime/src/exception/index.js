// DOMException and QuotaExceededError: https://webidl.spec.whatwg.org/#idl-DOMException

const { checkDictionary, createSlot, defineConstants, defineInterface } = require('runtime/interface');
const { recipe } = require('runtime/messaging/symbols');

/** The legacy codes, from 1: each one's constant, and the error name that has it, if one still does. */
const LEGACY_CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

const details = createSlot('DOMException');

class DOMException {
  constructor(message = '', nameOrOptions = 'Error') {
    const options = typeof nameOrOptions === 'object' && nameOrOptions !== null ? nameOrOptions : undefined;
    const error = Reflect.construct(Error, [undefined, options], new.target);
    // biome-ignore lint/correctness/noConstructorReturn: it must be a real error without having Error as its base
    return details.fill(error, { message: `${message}`, name: `${options ? options.name : nameOrOptions}` });
  }

  get name() {
    return details.of(this).name;
  }

  get message() {
    return details.of(this).message;
  }

  get code() {
    const { name } = details.of(this);
    return LEGACY_CODES.findIndex((entry) => entry[1] === name) + 1;
  }

  [recipe]() {
    return ['runtime/exception', 'fromClone', { ...details.of(this), stack: this.stack }];
  }
}
Object.setPrototypeOf(DOMException.prototype, Error.prototype);
defineInterface(DOMException);
defineConstants(DOMException, Object.fromEntries(LEGACY_CODES.map((entry, index) => [entry[0], index + 1])));

function amountFrom(options, name) {
  if (options?.[name] === undefined) return null;
  const amount = +options[name];
  if (!Number.isFinite(amount)) throw new TypeError(`options.${name} must be a finite number`);
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

class QuotaExceededError extends DOMException {
  #quota;
  #requested;

  constructor(message = '', options = undefined) {
    super(message, 'QuotaExceededError');
    checkDictionary(options, 'options');
    this.#quota = amountFrom(options, 'quota');
    this.#requested = amountFrom(options, 'requested');
    if (this.#requested !== null && this.#requested < this.#quota) {
      throw new RangeError('options.requested must not be less than options.quota');
    }
  }

  get quota() {
    return this.#quota;
  }

  get requested() {
    return this.#requested;
  }

  [recipe]() {
    const [id, maker, data] = super[recipe]();
    return [
      id,
      maker,
      { ...data, amounts: { quota: this.#quota ?? undefined, requested: this.#requested ?? undefined } },
    ];
  }
}
defineInterface(QuotaExceededError);

function fromClone({ message, name, stack, amounts }) {
  const error = amounts === undefined ? new DOMException(message, name) : new QuotaExceededError(message, amounts);
  return Object.defineProperty(error, 'stack', { value: stack, writable: true, configurable: true });
}

module.exports = { DOMException, fromClone, QuotaExceededError };
