// The body of a Request or Response (https://fetch.spec.whatwg.org/#body-mixin).
//
// The standard makes every body a ReadableStream. Here one is built only when the program asks for `body`; until
// then the methods that read it whole go straight to the source (fetch-client).

const { utf8Bytes } = require('runtime/encoding/utf8');
const { isAnyArrayBuffer } = require('runtime/types');
const { isObject } = require('runtime/fetch/idl');
const { Inflow } = require('runtime/fetch/inflow');
const platform = require('runtime/platform');

const { decodeUtf8 } = native('encoding');

const streams = () => require('runtime/streams/readable');

const DISTURBED = Symbol.for('nodejs.stream.disturbed');

/** `pull()` gives a Uint8Array that the stream may keep, or null at the end, or a promise of either. */
function byteStream(pull, cancel) {
  return new (streams().ReadableStream)({
    type: 'bytes',
    cancel,
    async pull(controller) {
      let bytes;
      do bytes = await pull();
      while (bytes?.length === 0);
      if (bytes !== null) return controller.enqueue(bytes);
      controller.close();
      controller.byobRequest?.respond(0);
    },
  });
}

function streamOfIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  const pull = async () => {
    const { done, value } = await iterator.next();
    if (done) return null;
    return typeof value === 'string' ? utf8Bytes(value) : copyOfBytes(value);
  };
  return byteStream(pull, () => iterator.return?.());
}

function copyOfBytes(source) {
  if (!ArrayBuffer.isView(source) && !isAnyArrayBuffer(source)) throw notBytes();
  if (source.byteLength === 0) return new Uint8Array(0);
  return new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength).slice();
}

const notBytes = () => new TypeError('Received non-Uint8Array chunk');

/** The next chunk that `reader` has, or null at the end. */
async function readChunk(reader) {
  const { done, value } = await reader.read();
  if (done) return null;
  if (value instanceof Uint8Array || require('runtime/types').isUint8Array(value)) return value;
  throw notBytes();
}

async function readStream(stream) {
  const reader = stream.getReader();
  const chunks = [];
  for (let chunk = await readChunk(reader); chunk !== null; chunk = await readChunk(reader)) chunks.push(chunk);
  return concatenate(chunks);
}

function concatenate(chunks) {
  const length = chunks.reduce((size, chunk) => size + chunk.length, 0);
  return native('bytes').joinBytes(chunks, length);
}

class Body {
  /** `source` is a Uint8Array that nothing will change, a Blob, an Inflow, or null if there is only `stream`. */
  constructor(source, stream = null) {
    this.source = source;
    this.existingStream = stream;
    /** Read without a stream. */
    this.isTaken = false;
    /** For a fetch's response, its weakly held listener, so that an abort fails the body for as long as it can be read. */
    this.abortListener = null;
  }

  /** Whether it can be sent again after a redirect. */
  get isReplayable() {
    return this.source !== null && !(this.source instanceof Inflow);
  }

  get isUsed() {
    return this.isTaken || (this.existingStream?.[DISTURBED] ?? false);
  }

  get isUnusable() {
    return this.isUsed || (this.existingStream?.locked ?? false);
  }

  get stream() {
    this.existingStream ??= this.#createStream();
    return this.existingStream;
  }

  #createStream() {
    const { source } = this;
    if (this.isTaken) {
      const spent = byteStream(() => null);
      spent.getReader().read();
      return spent;
    }
    // These closures hold `this`, whose collection is what abandons an Inflow.
    if (source instanceof Inflow)
      return byteStream(
        () => this.source.next(),
        () => this.source.cancel(),
      );
    if (!(source instanceof Uint8Array)) return source.stream();
    const unread = [source];
    return byteStream(() => unread.pop()?.slice() ?? null);
  }

  /** Calls `onBytes` with all of it, maybe at once. Only a replayable body's bytes are shared with anything. */
  readAll(onBytes, onError) {
    const { source } = this;
    if (this.existingStream !== null) return readStream(this.existingStream).then(onBytes, onError);
    this.isTaken = true;
    if (source instanceof Uint8Array) return onBytes(source);
    if (!(source instanceof Inflow)) return source.bytes().then(onBytes, onError);
    source.takeAll((chunks) => onBytes(chunks.length === 1 ? chunks[0] : concatenate(chunks)), onError);
  }

  clone() {
    if (this.isReplayable) return new Body(this.source);
    const [kept, given] = this.stream.tee();
    this.existingStream = kept;
    return new Body(null, given);
  }

  /** A body with the same contents, which leaves this one used. */
  transfer() {
    const heir = this.isReplayable ? new Body(this.source) : new Body(null, this.stream);
    this.existingStream = null;
    this.isTaken = true;
    return heir;
  }
}

function extractObject(init) {
  if (ArrayBuffer.isView(init) || isAnyArrayBuffer(init)) return { body: new Body(copyOfBytes(init)), type: '' };
  if (require('runtime/blob').isBlob(init)) return { body: new Body(init), type: init.type };
  if (init instanceof require('runtime/url').URLSearchParams) {
    return { body: new Body(utf8Bytes(`${init}`)), type: 'application/x-www-form-urlencoded;charset=UTF-8' };
  }
  const entries = require('runtime/fetch/form_data').entriesOf(init);
  if (entries !== undefined) {
    const { blob, type } = require('runtime/fetch/multipart').encodeForm(entries);
    return { body: new Body(blob), type };
  }
  if (typeof init[Symbol.asyncIterator] !== 'function') return undefined;
  if (init[DISTURBED] || init.readableDidRead || init.locked) {
    throw new TypeError('Response body object should not be disturbed or locked');
  }
  return { body: new Body(null, streams().isReadableStream(init) ? init : streamOfIterable(init)), type: '' };
}

/** The body for a `BodyInit`. Its type goes into `headers` unless they name one. */
function extractBody(init, headers) {
  const extracted = isObject(init) ? extractObject(init) : undefined;
  const type = extracted?.type ?? 'text/plain;charset=UTF-8';
  if (type !== '' && !headers.has('content-type')) headers.set('content-type', type);
  return extracted?.body ?? new Body(utf8Bytes(`${init}`));
}

const mimeTypeOf = (text) => require('runtime/mime').MIMEType.parse(text);

/** Of a repeated header, the last valid value counts: https://fetch.spec.whatwg.org/#concept-header-extract-mime-type */
function contentTypeOf({ headers }) {
  let type = null;
  let charset = null;
  for (const value of headers.get('content-type')?.match(/(?:"(?:[^"\\]|\\.)*"?|[^",])+/g) ?? []) {
    const next = mimeTypeOf(value);
    if (next === null || next.essence === '*/*') continue;
    if (next.essence !== type?.essence) charset = next.params.get('charset');
    else if (charset !== null && !next.params.has('charset')) next.params.set('charset', charset);
    type = next;
  }
  return type;
}

const toText = (bytes) => decodeUtf8(bytes, false, false);
const toJson = (bytes) => JSON.parse(toText(bytes));
const toBytes = (bytes, { body }) => (bytes === body?.source ? bytes.slice() : bytes);
const toArrayBuffer = (bytes, state) => toBytes(bytes, state).buffer;
const toBlob = (bytes, state) => require('runtime/blob').blobOfParts([bytes], contentTypeOf(state) ?? '');
const toFormData = (bytes, state) => require('runtime/fetch/multipart').decodeForm(bytes, contentTypeOf(state));

const unusable = () => new TypeError('Body is unusable: Body has already been read');

/** Adds the members that Request and Response share. The state in `slot` has `body` and `headers`. */
function includeBody(Class, slot) {
  const consume = (owner, convert) =>
    new Promise((resolve, reject) => {
      const state = slot.of(owner);
      if (state.body?.isUnusable) throw unusable();
      const finish = (bytes) => {
        try {
          resolve(convert(bytes, state));
        } catch (error) {
          reject(error);
        }
      };
      // A page gets the body in a task, and Node as soon as it is there.
      if (state.body === null) finish(new Uint8Array(0));
      else state.body.readAll(platform.page ? (bytes) => platform.queueTask(() => finish(bytes)) : finish, reject);
    });

  const members = {
    get body() {
      return slot.of(this).body?.stream ?? null;
    },
    get bodyUsed() {
      return slot.of(this).body?.isUsed ?? false;
    },
    arrayBuffer() {
      return consume(this, toArrayBuffer);
    },
    blob() {
      return consume(this, toBlob);
    },
    bytes() {
      return consume(this, toBytes);
    },
    formData() {
      return consume(this, toFormData);
    },
    json() {
      return consume(this, toJson);
    },
    text() {
      return consume(this, toText);
    },
    textStream() {
      const { body } = slot.of(this);
      if (body?.isUnusable) throw unusable();
      if (body === null) return new (streams().ReadableStream)({ start: (controller) => controller.close() });
      return body.stream.pipeThrough(new (require('runtime/streams').TextDecoderStream)());
    },
  };
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
}

module.exports = { Body, concatenate, extractBody, includeBody, mimeTypeOf, readChunk };
