// The running state of a hash or an HMAC.
//
// Most get one string and are finished. A string cannot change, so it is kept until then and hashed in a single call,
// with no native object to make and collect.

const { codecOf } = require('runtime/encoding/codecs');
const { newBuffer } = require('node/crypto/common');
const { digestOnce, finishHash, forkHash, startHash, updateHash } = native('crypto');

/** Undefined unless `encoding` names a text encoding. */
function outputCodec(encoding) {
  const codec = encoding === undefined ? -1 : codecOf(encoding);
  return codec === -1 ? undefined : codec;
}

const wrapDigest = (digest) => (typeof digest === 'string' ? digest : newBuffer(digest));

class Hasher {
  // Private, so that logging a hash shows no secret.
  #key;
  #text = '';

  /** `key` makes it an HMAC, and must not change before `start` is called. */
  constructor(algorithm, outputLength, key) {
    this.algorithm = algorithm;
    this.outputLength = outputLength;
    this.#key = key;
    this.handle = null;
    this.isFinished = false;
  }

  start() {
    this.handle = startHash(this.algorithm.id, this.#key, this.#text);
    this.#text = '';
  }

  update(data) {
    if (this.handle === null) {
      if (this.#text === '' && typeof data === 'string') {
        this.#text = data;
        return;
      }
      this.start();
    }
    updateHash(this.handle, data);
  }

  fork(outputLength) {
    const copy = new Hasher(this.algorithm, outputLength, this.#key);
    copy.#text = this.#text;
    if (this.handle !== null) copy.handle = forkHash(this.handle);
    return copy;
  }

  /** Text in a known encoding, otherwise a Buffer. */
  digest(encoding) {
    const codec = outputCodec(encoding);
    const { algorithm, handle, outputLength } = this;
    if (handle !== null) return wrapDigest(finishHash(handle, outputLength, codec));
    return wrapDigest(digestOnce(algorithm.id, this.#key, this.#text, outputLength, codec));
  }
}

module.exports = { Hasher, outputCodec, wrapDigest };
