// Writes values in V8's serialization format.

const { classOf } = native('introspect');
const { classNameOf, isIndex, namedKeys, unbox } = require('runtime/inspect/reflect');
const { hasBrand } = require('runtime/types/brands');
const { Buffer } = require('node/buffer');
const { bytesOf, ERROR_CLASSES, ErrorField, REGEXP_FLAGS, Tag, VERSION, ViewFlag, VIEWS } = require('node/v8/format');

const FIRST_CAPACITY = 64;
const BEYOND_LATIN1 = /[^\0-\xff]/;

const viewIndexOf = (kind) => VIEWS.findIndex(({ Class }) => Class.name === kind);

function varintLength(number) {
  let length = 1;
  for (let rest = number; rest >= 0x80; rest = Math.floor(rest / 0x80)) length++;
  return length;
}

function isDense(array) {
  for (let i = 0; i < array.length; i++) if (array[i] === undefined && !Object.hasOwn(array, i)) return false;
  return true;
}

/** Whether Node keeps the object's state in native code, out of V8's reach. */
function isHostObject(object) {
  const tag = object[Symbol.toStringTag];
  if (tag === undefined) return false;
  if (tag === 'MessagePort') return require('runtime/messaging/clone').transferablePorts.has(object);
  return hasBrand(object, 'KeyObject') || hasBrand(object, 'CryptoKey');
}

function describe(value) {
  if (typeof value === 'symbol') return value.toString();
  if (typeof value === 'function') return Function.prototype.toString.call(value);
  return `#<${classOf(value) === 'Proxy' ? 'Object' : (classNameOf(value) ?? 'Object')}>`;
}

class Serializer {
  #bytes = Buffer.alloc(0);
  #length = 0;
  /** Objects are numbered as they are met, so that a second meeting is only a reference. */
  #ids = new Map();
  #transfers = new Map();
  #viewsAreHostObjects = false;

  writeHeader() {
    this.#byte(Tag.version);
    this.#varint(VERSION);
  }

  writeValue(value) {
    this.#value(value);
    return true;
  }

  releaseBuffer() {
    const written = this.#bytes.subarray(0, this.#length);
    this.#bytes = Buffer.alloc(0);
    this.#length = 0;
    return written;
  }

  transferArrayBuffer(id, arrayBuffer) {
    if (classOf(arrayBuffer) !== 'ArrayBuffer') {
      throw require('runtime/errors').invalidArgType('arrayBuffer', 'ArrayBuffer', arrayBuffer);
    }
    this.#transfers.set(arrayBuffer, id >>> 0);
  }

  writeUint32(value) {
    this.#varint(value >>> 0);
  }

  writeUint64(high, low) {
    let rest = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    for (; rest >= 0x80n; rest >>= 7n) this.#byte(Number(rest & 0x7fn) | 0x80);
    this.#byte(Number(rest));
  }

  writeDouble(value) {
    const at = this.#claim(8);
    this.#bytes.writeDoubleLE(Number(value), at);
  }

  writeRawBytes(source) {
    this.#raw(bytesOf(source, 'source'));
  }

  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#viewsAreHostObjects = Boolean(flag);
  }

  /** Makes room for `count` bytes and returns where they start. It may replace `#bytes`. */
  #claim(count) {
    const start = this.#length;
    if (start + count > this.#bytes.length) {
      const larger = Buffer.alloc(Math.max(start + count, start * 2, FIRST_CAPACITY));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#length += count;
    return start;
  }

  #byte(byte) {
    const at = this.#claim(1);
    this.#bytes[at] = byte;
  }

  #varint(number) {
    let rest = number;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.#byte((rest & 0x7f) | 0x80);
    this.#byte(rest);
  }

  #tagged(tag, number) {
    this.#byte(tag);
    this.#varint(number);
  }

  #raw(bytes) {
    const at = this.#claim(bytes.length);
    this.#bytes.set(bytes, at);
  }

  #refuse(value, description = describe(value)) {
    throw this._getDataCloneError(`${description} could not be cloned.`);
  }

  #value(value) {
    switch (typeof value) {
      case 'string':
        return this.#string(value);
      case 'number':
        if (Object.is(value, value | 0)) return this.#tagged(Tag.int32, ((value << 1) ^ (value >> 31)) >>> 0);
        return this.#double(Tag.double, value);
      case 'boolean':
        return this.#byte(value ? Tag.true : Tag.false);
      case 'undefined':
        return this.#byte(Tag.undefined);
      case 'bigint':
        return this.#bigint(Tag.bigint, value);
      case 'object':
        return value === null ? this.#byte(Tag.null) : this.#object(value);
      default:
        return this.#refuse(value);
    }
  }

  #double(tag, number) {
    this.#byte(tag);
    this.writeDouble(number);
  }

  #string(text) {
    const isWide = BEYOND_LATIN1.test(text);
    const size = isWide ? text.length * 2 : text.length;
    // Two-byte characters start at an even offset.
    if (isWide && (this.#length + 1 + varintLength(size)) % 2 === 1) this.#byte(Tag.padding);
    this.#tagged(isWide ? Tag.utf16 : Tag.latin1, size);
    const at = this.#claim(size);
    this.#bytes.write(text, at, size, isWide ? 'utf16le' : 'latin1');
  }

  /** The magnitude in whole 64-bit digits, after its size and the sign bit. */
  #bigint(tag, value) {
    const digits = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
    const bytes = Buffer.from(digits.padStart(Math.ceil(digits.length / 16) * 16, '0'), 'hex').reverse();
    this.#tagged(tag, bytes.length * 2 + (value < 0n ? 1 : 0));
    this.#raw(bytes);
  }

  #object(object) {
    const id = this.#ids.get(object);
    if (id !== undefined) return this.#tagged(Tag.reference, id);
    const kind = classOf(object);
    const isView = ArrayBuffer.isView(object);
    if (isView && !this.#viewsAreHostObjects) this.#object(object.buffer);
    this.#ids.set(object, this.#ids.size);
    return isView ? this.#view(object, kind) : this.#contents(object, kind);
  }

  #contents(object, kind) {
    switch (kind) {
      case 'Object':
        if (isHostObject(object)) return this.#hostObject(object);
        this.#byte(Tag.object);
        return this.#properties(object, Object.keys(object), Tag.objectEnd);
      case 'Array':
        return this.#array(object);
      case 'Date':
        return this.#double(Tag.date, Date.prototype.getTime.call(object));
      case 'Boolean':
        return this.#byte(unbox(object, kind) ? Tag.boxedTrue : Tag.boxedFalse);
      case 'Number':
        return this.#double(Tag.boxedNumber, unbox(object, kind));
      case 'BigInt':
        return this.#bigint(Tag.boxedBigint, unbox(object, kind));
      case 'String':
        this.#byte(Tag.boxedString);
        return this.#string(unbox(object, kind));
      case 'RegExp':
        return this.#regexp(object);
      case 'Map':
        return this.#members(Tag.map, [...Map.prototype.entries.call(object)].flat(), Tag.mapEnd);
      case 'Set':
        return this.#members(Tag.set, [...Set.prototype.values.call(object)], Tag.setEnd);
      case 'ArrayBuffer':
        return this.#buffer(object);
      case 'SharedArrayBuffer':
        if (typeof this._getSharedArrayBufferId !== 'function') this.#refuse(object);
        return this.#tagged(Tag.sharedBuffer, this._getSharedArrayBufferId(object) >>> 0);
      case 'Error':
        return this.#error(object);
      default:
        return this.#refuse(object);
    }
  }

  #properties(object, keys, endTag) {
    let count = 0;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      // A getter may have deleted it.
      if (typeof key === 'symbol' || !Object.hasOwn(object, key)) continue;
      const value = object[key];
      this.#value(key < ':' && isIndex(key) ? Number(key) : key);
      this.#value(value);
      count++;
    }
    this.#tagged(endTag, count);
  }

  #array(array) {
    const { length } = array;
    if (isDense(array)) {
      this.#tagged(Tag.denseArray, length);
      for (let i = 0; i < length; i++) this.#value(array[i]);
      this.#properties(array, namedKeys(array, false), Tag.denseArrayEnd);
    } else {
      this.#tagged(Tag.sparseArray, length);
      this.#properties(array, Object.keys(array), Tag.sparseArrayEnd);
    }
    this.#varint(length);
  }

  #members(tag, members, endTag) {
    this.#byte(tag);
    for (let i = 0; i < members.length; i++) this.#value(members[i]);
    this.#tagged(endTag, members.length);
  }

  #regexp(regexp) {
    this.#byte(Tag.regexp);
    this.#string(regexp.source);
    this.#varint([...regexp.flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0));
  }

  #buffer(buffer) {
    if (this.#transfers.has(buffer)) return this.#tagged(Tag.transferredBuffer, this.#transfers.get(buffer));
    if (buffer.detached) this.#refuse(buffer, 'An ArrayBuffer is detached and');
    this.#tagged(buffer.resizable ? Tag.resizableBuffer : Tag.buffer, buffer.byteLength);
    if (buffer.resizable) this.#varint(buffer.maxByteLength);
    return this.#raw(new Uint8Array(buffer));
  }

  #hostObject(object) {
    if (typeof this._writeHostObject !== 'function') this.#refuse(object);
    this.#byte(Tag.hostObject);
    this._writeHostObject(object);
  }

  #view(view, kind) {
    if (this.#viewsAreHostObjects) return this.#hostObject(view);
    const { buffer, byteOffset, byteLength } = view;
    this.#tagged(Tag.view, VIEWS[viewIndexOf(kind)].tag);
    this.#varint(byteOffset);
    this.#varint(byteLength);
    // The language does not tell whether a view follows its buffer's length; one that reaches the end is taken to.
    const tracking = byteOffset + byteLength === buffer.byteLength ? ViewFlag.tracksLength : 0;
    this.#varint(buffer.resizable ? ViewFlag.isResizable | tracking : 0);
  }

  #error(error) {
    const ownData = (key) => {
      const descriptor = Object.getOwnPropertyDescriptor(error, key);
      return descriptor !== undefined && 'value' in descriptor ? descriptor : undefined;
    };
    const field = (tag, value) => {
      this.#byte(tag);
      this.#value(value);
    };
    const { name, stack } = error;
    this.#byte(Tag.error);
    for (const [tag, Class] of ERROR_CLASSES) if (Class.name === name) this.#byte(tag);
    if (ownData('message')) field(ErrorField.message, `${error.message}`);
    if (typeof stack === 'string') field(ErrorField.stack, stack);
    if (ownData('cause')) field(ErrorField.cause, error.cause);
    this.#byte(ErrorField.end);
  }
}

Serializer.prototype._getDataCloneError = Error;

/** Writes only the bytes that a view covers, and not the whole of its buffer. */
class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  _writeHostObject(view) {
    if (!ArrayBuffer.isView(view)) {
      throw this._getDataCloneError(`Unserializable host object: ${require('runtime/inspect').inspect(view)}`);
    }
    this.writeUint32(viewIndexOf(view.constructor === Buffer ? 'Buffer' : classOf(view)));
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

module.exports = { DefaultSerializer, Serializer, serialize };
