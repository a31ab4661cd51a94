// The running state of a hash or an HMAC.
//
// Most get a piece or two and are finished. Text, or a copy of a few bytes, is kept until then and hashed in a single
// call, with no native object to make. Only a full collection would free that (express-hello, for each ETag).

const { codecOf } = require('runtime/encoding/codecs');
const { digestOnce, finishHash, forkHash, startHash, updateHash } = native('crypto');

const MOST_HELD_BYTES = 1024;

/** Undefined unless `encoding` names a text encoding. */
function outputCodec(encoding) {
  const codec = encoding === undefined ? -1 : codecOf(encoding);
  return codec === -1 ? undefined : codec;
}

const isShort = (data) => data instanceof Uint8Array && data.length > 0 && data.length <= MOST_HELD_BYTES;

/** Whether more text may be joined to `held`. Half of a surrogate pair would then be read differently. */
const canGrow = (held) =>
  typeof held === 'string' && held.length <= MOST_HELD_BYTES && !(held.charCodeAt(held.length - 1) >= 0xd800);

class Hasher {
  // Private, so that logging a hash shows no secret.
  #key;
  #held = '';

  /** `key` makes it an HMAC, and must not change before `secureKey` is called. */
  constructor(algorithm, outputLength, key) {
    this.algorithm = algorithm;
    this.outputLength = outputLength;
    this.#key = key;
    this.handle = null;
    this.isFinished = false;
  }

  /** From now on the key's bytes may change. */
  secureKey() {
    if (isShort(this.#key)) this.#key = new Uint8Array(this.#key);
    else this.#start();
  }

  #start() {
    this.handle = startHash(this.algorithm.id, this.#key, this.#held);
    this.#held = '';
  }

  update(data) {
    if (this.handle === null) {
      if (typeof data === 'string' && (this.#held === '' || (data.length <= MOST_HELD_BYTES && canGrow(this.#held)))) {
        this.#held += data;
        return;
      }
      if (this.#held === '' && isShort(data)) {
        this.#held = new Uint8Array(data);
        return;
      }
      this.#start();
    }
    updateHash(this.handle, data);
  }

  fork(outputLength) {
    const copy = new Hasher(this.algorithm, outputLength, this.#key);
    copy.#held = this.#held;
    if (this.handle !== null) copy.handle = forkHash(this.handle);
    return copy;
  }

  /** Text in a known encoding, otherwise a Buffer. */
  digest(encoding) {
    const codec = outputCodec(encoding);
    const { algorithm, handle, outputLength } = this;
    if (handle !== null) return finishHash(handle, outputLength, codec);
    return digestOnce(algorithm.id, this.#key, this.#held, outputLength, codec);
  }
}

module.exports = { Hasher, outputCodec };
