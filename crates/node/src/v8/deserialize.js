// Reads values in V8's serialization format. The bytes may be anything: what is malformed throws.

const { Buffer } = require('node/buffer');
const { bytesOf, ERROR_CLASSES, ErrorField, REGEXP_FLAGS, Tag, VERSION, ViewFlag, VIEWS } = require('node/v8/format');

const OLDEST_VERSION = 13;
const FIRST_VERSION_WITH_VIEW_FLAGS = 14;
const MALFORMED = 'Unable to deserialize cloned data.';
const LONGEST_VARINT = 10;

function ensure(condition, message = MALFORMED) {
  if (!condition) throw new Error(message);
}

/** For built-in constructors, which have their own words for arguments that make no sense. */
function construct(Class, ...args) {
  try {
    return new Class(...args);
  } catch {
    throw new Error(MALFORMED);
  }
}

/** Assignment is quicker, but would run an inherited setter such as that of `__proto__`. */
function addProperty(object, key, value) {
  if (!(key in object)) object[key] = value;
  else ensure(Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true }));
}

class Deserializer {
  #bytes;
  #position = 0;
  #version = 0;
  /** In the order they began, which is how references number them. */
  #objects = [];
  #transfers = new Map();

  constructor(buffer) {
    this.#bytes = bytesOf(buffer, 'buffer');
    this.buffer = buffer;
  }

  readHeader() {
    if (this.#bytes[this.#position] === Tag.version) {
      this.#position++;
      this.#version = this.#varint();
    }
    const isSupported = this.#version >= OLDEST_VERSION && this.#version <= VERSION;
    ensure(isSupported, 'Unable to deserialize cloned data due to invalid or unsupported version.');
    return true;
  }

  readValue() {
    return this.#value();
  }

  getWireFormatVersion() {
    return this.#version;
  }

  transferArrayBuffer(id, arrayBuffer) {
    if (!require('runtime/types').isAnyArrayBuffer(arrayBuffer)) {
      throw require('runtime/errors').invalidArgType('arrayBuffer', ['ArrayBuffer', 'SharedArrayBuffer'], arrayBuffer);
    }
    this.#transfers.set(id >>> 0, arrayBuffer);
  }

  readUint32() {
    return this.#varint('ReadUint32() failed') >>> 0;
  }

  /** As `[high, low]`. */
  readUint64() {
    const start = this.#position;
    this.#varint('ReadUint64() failed');
    const whole = this.#bytes
      .subarray(start, this.#position)
      .reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n);
    return [Number(BigInt.asUintN(32, whole >> 32n)), Number(BigInt.asUintN(32, whole))];
  }

  readDouble() {
    return this.#bytes.readDoubleLE(this.#skip(8, 'ReadDouble() failed'));
  }

  readRawBytes(length) {
    return this.#raw(Math.trunc(length), 'ReadRawBytes() failed');
  }

  /** Returns where the bytes start. */
  #skip(count, message) {
    const start = this.#position;
    ensure(count >= 0 && start + count <= this.#bytes.length, message);
    this.#position += count;
    return start;
  }

  #raw(count, message) {
    return this.#bytes.subarray(this.#skip(count, message), this.#position);
  }

  #varint(message) {
    let number = 0;
    for (let count = 0, scale = 1; count < LONGEST_VARINT; count++, scale *= 0x80) {
      const byte = this.#bytes[this.#skip(1, message)];
      number += (byte & 0x7f) * scale;
      if (byte < 0x80) return number;
    }
    return ensure(false, message);
  }

  /** Consumes the next tag if it is `tag`. */
  #accept(tag) {
    let at = this.#position;
    while (this.#bytes[at] === Tag.padding) at++;
    if (this.#bytes[at] !== tag) return false;
    this.#position = at + 1;
    return true;
  }

  #keep(object) {
    this.#objects.push(object);
    return object;
  }

  #value() {
    let tag = Tag.padding;
    while (tag === Tag.padding) tag = this.#bytes[this.#skip(1)];
    switch (tag) {
      case Tag.latin1:
        return this.#text('latin1');
      case Tag.int32: {
        const zigzag = this.#varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.double:
        return this.#bytes.readDoubleLE(this.#skip(8));
      case Tag.object:
        return this.#properties(this.#keep({}), Tag.objectEnd);
      case Tag.denseArray:
        return this.#denseArray(this.#varint());
      case Tag.true:
      case Tag.false:
        return tag === Tag.true;
      case Tag.null:
        return null;
      case Tag.undefined:
        return undefined;
      case Tag.utf16:
        return this.#text('utf16le');
      case Tag.utf8:
        return this.#text('utf8');
      case Tag.uint32:
        return this.#varint() >>> 0;
      case Tag.bigint:
        return this.#bigint();
      default:
        return this.#withView(this.#builtIn(tag));
    }
  }

  #builtIn(tag) {
    switch (tag) {
      case Tag.reference:
        return this.#objects[this.#varint()] ?? ensure(false);
      case Tag.sparseArray:
        return this.#endArray(this.#keep(construct(Array, this.#varint())), Tag.sparseArrayEnd);
      case Tag.date:
        return this.#keep(new Date(this.#bytes.readDoubleLE(this.#skip(8))));
      case Tag.boxedTrue:
      case Tag.boxedFalse:
        return this.#keep(Object(tag === Tag.boxedTrue));
      case Tag.boxedNumber:
        return this.#keep(Object(this.#bytes.readDoubleLE(this.#skip(8))));
      case Tag.boxedBigint:
        return this.#keep(Object(this.#bigint()));
      case Tag.boxedString:
        return this.#keep(Object(this.#string()));
      case Tag.regexp:
        return this.#keep(this.#regexp(this.#string(), this.#varint()));
      case Tag.map:
        return this.#members(this.#keep(new Map()), 2, Tag.mapEnd, (map) => map.set(this.#value(), this.#value()));
      case Tag.set:
        return this.#members(this.#keep(new Set()), 1, Tag.setEnd, (set) => set.add(this.#value()));
      case Tag.buffer:
      case Tag.resizableBuffer:
        return this.#keep(this.#buffer(tag === Tag.resizableBuffer));
      case Tag.transferredBuffer:
      case Tag.sharedBuffer:
        return this.#keep(this.#transfers.get(this.#varint()) ?? ensure(false));
      case Tag.hostObject:
        return this.#late(() => this.#hostObject());
      case Tag.error:
        return this.#error();
      default:
        return ensure(false);
    }
  }

  /** For an object that takes its number before the objects inside it, but is made after them. */
  #late(make) {
    const id = this.#objects.push(undefined) - 1;
    this.#objects[id] = make();
    return this.#objects[id];
  }

  #hostObject() {
    ensure(typeof this._readHostObject === 'function');
    const object = this._readHostObject();
    if (Object(object) !== object) throw new TypeError('readHostObject must return an object');
    return object;
  }

  #text(encoding) {
    const size = this.#varint();
    ensure(encoding !== 'utf16le' || size % 2 === 0);
    return this.#bytes.toString(encoding, this.#skip(size), this.#position);
  }

  #string() {
    const text = this.#value();
    ensure(typeof text === 'string');
    return text;
  }

  #bigint() {
    const sizeAndSign = this.#varint();
    const digits = Buffer.from(this.#raw(Math.floor(sizeAndSign / 2)))
      .reverse()
      .toString('hex');
    const magnitude = BigInt(`0x0${digits}`);
    return sizeAndSign % 2 === 1 ? -magnitude : magnitude;
  }

  #regexp(source, bits) {
    return construct(RegExp, source, [...REGEXP_FLAGS].filter((_, bit) => bits & (1 << bit)).join(''));
  }

  #properties(object, endTag) {
    let count = 0;
    for (; !this.#accept(endTag); count++) {
      const key = this.#value();
      ensure(typeof key === 'string' || typeof key === 'number');
      addProperty(object, key, this.#value());
    }
    ensure(this.#varint() === count);
    return object;
  }

  #denseArray(length) {
    const array = this.#keep([]);
    for (let i = 0; i < length; i++) {
      if (this.#accept(Tag.hole)) array.length++;
      else array.push(this.#value());
    }
    return this.#endArray(array, Tag.denseArrayEnd);
  }

  #endArray(array, endTag) {
    const { length } = array;
    this.#properties(array, endTag);
    ensure(this.#varint() === length);
    return array;
  }

  #members(collection, valuesEach, endTag, addOne) {
    let count = 0;
    for (; !this.#accept(endTag); count += valuesEach) addOne(collection);
    ensure(this.#varint() === count);
    return collection;
  }

  #buffer(isResizable) {
    const size = this.#varint();
    const options = isResizable ? { maxByteLength: this.#varint() } : undefined;
    const bytes = this.#raw(size);
    const buffer = construct(ArrayBuffer, size, options);
    new Uint8Array(buffer).set(bytes);
    return buffer;
  }

  /** A view comes straight after its buffer, and takes its place. */
  #withView(object) {
    if (!(object instanceof ArrayBuffer || object instanceof SharedArrayBuffer) || !this.#accept(Tag.view))
      return object;
    const tag = this.#varint();
    const { Class } = VIEWS.find((view) => view.tag === tag) ?? ensure(false);
    const offset = this.#varint();
    const length = this.#varint() / (Class.BYTES_PER_ELEMENT ?? 1);
    const flags = this.#version > 0 && this.#version < FIRST_VERSION_WITH_VIEW_FLAGS ? 0 : this.#varint();
    ensure(Number.isInteger(length));
    return this.#keep(construct(Class, object, offset, flags & ViewFlag.tracksLength ? undefined : length));
  }

  #error() {
    const Class = ERROR_CLASSES.get(this.#bytes[this.#position]);
    if (Class !== undefined) this.#position++;
    const error = this.#keep(new (Class ?? Error)());
    const hide = (key, value) => Object.defineProperty(error, key, { value, writable: true, configurable: true });
    hide('stack', undefined);
    while (!this.#accept(ErrorField.end)) {
      if (this.#accept(ErrorField.message)) hide('message', this.#string());
      else if (this.#accept(ErrorField.stack)) hide('stack', this.#string());
      else if (this.#accept(ErrorField.cause)) hide('cause', this.#value());
      else ensure(false);
    }
    return error;
  }
}

class DefaultDeserializer extends Deserializer {
  /** The view shares the input's memory where its alignment allows. */
  _readHostObject() {
    const { Class } = VIEWS[this.readUint32()] ?? ensure(false);
    const bytes = this.readRawBytes(this.readUint32());
    if (Class === Buffer) return bytes;
    const elementSize = Class.BYTES_PER_ELEMENT ?? 1;
    const { buffer, byteOffset } = bytes.byteOffset % elementSize === 0 ? bytes : new Uint8Array(bytes);
    return new Class(buffer, byteOffset, bytes.length / elementSize);
  }
}

function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultDeserializer, Deserializer, deserialize };
