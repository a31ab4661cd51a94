// Cipheriv and Decipheriv.

const { normalizeEncoding } = require('runtime/encoding/codecs');
const { validateString } = require('runtime/validate');
const { cipherNamed, takesIv, takesTag } = require('node/crypto/cipher/catalogue');
const { coded, errors, newBuffer, toBuffer, toChunk, toData, toSecret } = require('node/crypto/common');
const { TRANSFORM, defineStream, initStream, kState } = require('node/crypto/lazy-stream');
const { associateData, finishCipher, setPadding, startCipher, updateCipher } = native('cipher');
const { copyOfPart } = native('buffer');

const FULL_TAG = 16;

const invalidState = (method) => coded('ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${method}`);
const invalidTag = (length) =>
  coded('ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`, TypeError);

class CipherState {
  constructor(isDecipher, name, key, iv, options) {
    validateString(name, 'cipher');
    const encoding = options?.encoding;
    const keyBytes = toBuffer(toSecret(key, 'key', encoding), 'key');
    const ivBytes = toBuffer(iv === null ? '' : iv, 'iv');
    const tagLength = options?.authTagLength ?? FULL_TAG;
    if (tagLength >>> 0 !== tagLength) throw errors().invalidArgValue('options.authTagLength', tagLength);

    const cipher = cipherNamed(name);
    if (!takesIv(cipher, ivBytes.length))
      throw coded('ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector', TypeError);
    if (cipher.isAuthenticated && !takesTag(cipher, tagLength)) throw invalidTag(tagLength);
    if (keyBytes.length !== cipher.info.keyLength)
      throw coded('ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length', RangeError);

    /** Null once finished. */
    this.handle = startCipher(cipher.mode, isDecipher, keyBytes, ivBytes);
    this.isDecipher = isDecipher;
    this.isAuthenticated = cipher.isAuthenticated;
    this.tagLength = tagLength;
    /** The tag that was made, or the one that is expected. */
    this.tag = null;
    this.decoder = null;
  }

  update(data, encoding) {
    const chunk = toChunk(data, encoding);
    if (this.handle === null) throw new Error('Trying to add data in unsupported state');
    // Associated data may still follow an empty piece.
    if (chunk.length === 0) return newBuffer(0);
    return updateCipher(this.handle, chunk);
  }

  finish() {
    const { handle } = this;
    if (handle === null) throw coded('ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.handle = null;
    if (!this.isAuthenticated) return finishCipher(handle, '');
    try {
      const tag = finishCipher(handle, this.tag ?? '');
      if (!this.isDecipher) this.tag = copyOfPart(tag, 0, this.tagLength);
    } catch {
      throw new Error('Unsupported state or unable to authenticate data');
    }
    return newBuffer(0);
  }

  /** One decoder serves all the output, since a character may span two pieces. */
  decoderFor(encoding) {
    this.decoder ??= new (require('node/string_decoder').StringDecoder)(encoding);
    if (this.decoder.encoding === normalizeEncoding(encoding)) return this.decoder;
    if (normalizeEncoding(encoding) === undefined) throw errors().unknownEncoding(encoding);
    throw errors().invalidArgValue('outputEncoding', encoding, `cannot be changed from '${this.decoder.encoding}'`);
  }
}

const isText = (encoding) => encoding && encoding !== 'buffer';

const sharedMethods = {
  update(data, inputEncoding, outputEncoding) {
    const output = this[kState].update(data, inputEncoding);
    return isText(outputEncoding) ? this[kState].decoderFor(outputEncoding).write(output) : output;
  },

  final(outputEncoding) {
    const output = this[kState].finish();
    return isText(outputEncoding) ? this[kState].decoderFor(outputEncoding).end(output) : output;
  },

  setAutoPadding(isPadded) {
    const { handle } = this[kState];
    if (handle === null) throw invalidState('setAutoPadding');
    setPadding(handle, Boolean(isPadded));
    return this;
  },

  setAAD(data, options) {
    const { handle } = this[kState];
    const associated = toData(data, 'aadbuf', options?.encoding);
    if (handle === null || !associateData(handle, associated)) throw invalidState('setAAD');
    return this;
  },

  _transform(chunk, encoding, callback) {
    this.push(this[kState].update(chunk, encoding));
    callback();
  },

  _flush(callback) {
    try {
      this.push(this[kState].finish());
    } catch (error) {
      callback(error);
      return;
    }
    callback();
  },
};

function Cipheriv(name, key, iv, options) {
  if (!(this instanceof Cipheriv)) return new Cipheriv(name, key, iv, options);
  initStream(this, new CipherState(false, name, key, iv, options), options);
}

defineStream(Cipheriv, TRANSFORM, {
  ...sharedMethods,

  getAuthTag() {
    const { tag } = this[kState];
    if (tag === null) throw invalidState('getAuthTag');
    return copyOfPart(tag, 0, tag.length);
  },
});

function Decipheriv(name, key, iv, options) {
  if (!(this instanceof Decipheriv)) return new Decipheriv(name, key, iv, options);
  initStream(this, new CipherState(true, name, key, iv, options), options);
}

defineStream(Decipheriv, TRANSFORM, {
  ...sharedMethods,

  setAuthTag(tag, encoding) {
    const state = this[kState];
    const bytes = toBuffer(tag, 'buffer', encoding);
    if (state.handle === null || !state.isAuthenticated || state.tag !== null) throw invalidState('setAuthTag');
    if (bytes.length !== state.tagLength) throw invalidTag(bytes.length);
    state.tag = new Uint8Array(bytes);
    return this;
  },
});

module.exports = {
  Cipheriv,
  Decipheriv,
  createCipheriv: (name, key, iv, options) => new Cipheriv(name, key, iv, options),
  createDecipheriv: (name, key, iv, options) => new Decipheriv(name, key, iv, options),
};
