// Blob and File (https://w3c.github.io/FileAPI/), and the URLs that name them.
//
// A Blob is a list of parts that never change, so slices and joins share them. A part is a Uint8Array, or an object
// with `length`, `subarray(start, end)` and an asynchronous `load()`, for bytes that are still in a file.

const { utf8Bytes } = require('runtime/encoding/utf8');
const { checkDictionary, defineInterface } = require('runtime/interface');
const { isAnyArrayBuffer } = require('runtime/types');
const { HostObject, recipe } = require('runtime/messaging/clone');
const { decodeUtf8 } = native('encoding');

const errors = () => require('runtime/errors');

const STREAM_CHUNK_SIZE = 64 * 1024;

function toType(type) {
  const text = `${type}`;
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : '';
}

function toParts(source, endings) {
  if (isBlob(source)) return partsOf(source);
  if (ArrayBuffer.isView(source) || isAnyArrayBuffer(source)) {
    if (source.byteLength === 0) return [];
    return [new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength).slice()];
  }
  const text = `${source}`;
  return [utf8Bytes(endings === 'native' ? text.replace(/\r\n?/g, '\n') : text)];
}

function sliceParts(parts, start, end) {
  const kept = [];
  let offset = 0;
  for (const part of parts) {
    const first = Math.max(start - offset, 0);
    const last = Math.min(end - offset, part.length);
    if (first < last) kept.push(part.subarray(first, last));
    offset += part.length;
  }
  return kept;
}

/** Web IDL's `[Clamp] long long`, which rounds halves to even, as an index into `size` bytes. */
function toIndex(value, size) {
  const number = +value || 0;
  const whole = Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
  return whole < 0 ? Math.max(size + whole, 0) : Math.min(whole, size);
}

/** Gives all the bytes of `blob`, in memory of their own, to `convert`. */
async function readAll(blob, convert) {
  const parts = partsOf(blob);
  const bytes = new Uint8Array(sizeOf(parts));
  let used = 0;
  for (const part of parts) {
    bytes.set(part instanceof Uint8Array ? part : await part.load(), used);
    used += part.length;
  }
  const { page, queueTask } = require('runtime/platform');
  if (page) await new Promise((resolve) => queueTask(resolve));
  return convert(bytes);
}

const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0);

let isBlob;
let partsOf;
let blobOfParts;

class Blob extends HostObject {
  #parts;
  #size;
  #type;

  constructor(sources = [], options = undefined) {
    super();
    if (Object(sources) !== sources || typeof sources[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', 'a sequence', sources);
    }
    checkDictionary(options, 'options');
    const { endings = 'transparent', type = '' } = options ?? {};
    const lineEndings = `${endings}`;
    if (lineEndings !== 'transparent' && lineEndings !== 'native')
      throw errors().invalidArgValue('options.endings', endings);
    this.#fill(
      [...sources].flatMap((source) => toParts(source, lineEndings)),
      type,
    );
  }

  static {
    isBlob = (value) => #parts in Object(value);
    partsOf = (blob) => Blob.#checked(blob).#parts;
    blobOfParts = (parts, type) => new Blob().#fill(parts, type);
  }

  static #checked(blob) {
    if (isBlob(blob)) return blob;
    throw errors().invalidThis('Blob');
  }

  #fill(parts, type) {
    this.#parts = parts.filter((part) => part.length > 0);
    this.#size = sizeOf(parts);
    this.#type = toType(type);
    return this;
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  get size() {
    return Blob.#checked(this).#size;
  }

  slice(start = 0, end = Infinity, type = '') {
    return blobOfParts(sliceParts(partsOf(this), toIndex(start, this.#size), toIndex(end, this.#size)), type);
  }

  arrayBuffer() {
    return readAll(this, (bytes) => bytes.buffer);
  }

  text() {
    return readAll(this, (bytes) => decodeUtf8(bytes, false, false));
  }

  bytes() {
    return readAll(this, (bytes) => bytes);
  }

  stream() {
    const unread = partsOf(this).toReversed();
    return new (require('runtime/streams').ReadableStream)({
      type: 'bytes',
      async pull(controller) {
        const part = unread.pop();
        if (part === undefined) {
          controller.close();
          controller.byobRequest?.respond(0);
        } else if (part instanceof Uint8Array) {
          controller.enqueue(part.slice());
        } else {
          if (part.length > STREAM_CHUNK_SIZE) unread.push(part.subarray(STREAM_CHUNK_SIZE, part.length));
          controller.enqueue(await part.subarray(0, Math.min(part.length, STREAM_CHUNK_SIZE)).load());
        }
      },
    });
  }

  textStream() {
    return this.stream().pipeThrough(new (require('runtime/streams').TextDecoderStream)());
  }

  [recipe]() {
    if (!this.#parts.every((part) => part instanceof Uint8Array))
      throw errors().invalidState('File-backed Blobs are not cloneable', TypeError);
    // Copied, or a slice would take all of its original along.
    return ['runtime/blob', 'fromClone', { parts: this.#parts.map((part) => part.slice()), type: this.#type }];
  }
}

class File extends Blob {
  #name;
  #lastModified;

  constructor(fileBits, fileName, options = undefined) {
    if (arguments.length < 2) throw errors().missingArgs('fileBits', 'fileName');
    super(fileBits, options);
    const lastModified = options?.lastModified;
    this.#lastModified = lastModified === undefined ? Date.now() : +lastModified || 0;
    this.#name = `${fileName}`.toWellFormed();
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  [recipe]() {
    const [id, maker, data] = super[recipe]();
    return [id, maker, { ...data, name: this.#name, lastModified: this.#lastModified }];
  }
}

defineInterface(Blob, ({ size, type }) => ({ size, type }));
defineInterface(File, ({ size, type, name, lastModified }) => ({ size, type, name, lastModified }));

function fromClone({ parts, type, name, lastModified }) {
  const blob = blobOfParts(parts, type);
  return name === undefined ? blob : new File([blob], name, { type, lastModified });
}

const blobsByUrl = new Map();
const withoutSuffix = (url) => url.replace(/[?#].*/s, '');

function createObjectURL(blob) {
  if (!isBlob(blob)) throw errors().invalidArgType('obj', 'Blob', blob);
  const { page } = require('runtime/platform');
  const url = `blob:${page ? `${page.origin}/` : 'nodedata:'}${require('runtime/crypto').crypto.randomUUID()}`;
  blobsByUrl.set(url, blob);
  return url;
}

function resolveObjectURL(url) {
  const blob = blobsByUrl.get(withoutSuffix(`${url}`));
  return blob && blobOfParts(partsOf(blob), blob.type);
}

const revokeObjectURL = (url) => blobsByUrl.delete(withoutSuffix(url));

module.exports = {
  Blob,
  File,
  blobOfParts,
  createObjectURL,
  fromClone,
  isBlob,
  partsOf,
  resolveObjectURL,
  revokeObjectURL,
};
