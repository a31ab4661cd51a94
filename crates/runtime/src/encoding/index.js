// TextEncoder and TextDecoder (https://encoding.spec.whatwg.org/#api), and atob and btoa.

const { UTF8 } = require('runtime/encoding/codecs');
const { utf8Bytes } = require('runtime/encoding/utf8');
const { checkDictionary, defineInterface } = require('runtime/interface');
const { isAnyArrayBuffer } = require('runtime/types');
const binding = native('encoding');

const errors = () => require('runtime/errors');

function readOptions(options) {
  checkDictionary(options, 'options');
  return options ?? {};
}

class TextEncoder {
  #encoding = 'utf-8';

  get encoding() {
    return this.#encoding;
  }

  encode(input = '') {
    if (!(#encoding in Object(this))) throw errors().invalidThis('TextEncoder');
    return utf8Bytes(`${input}`);
  }

  encodeInto(source, destination) {
    if (!(#encoding in Object(this))) throw errors().invalidThis('TextEncoder');
    if (typeof source !== 'string') throw errors().invalidArgType('src', 'string', source);
    if (native('introspect').classOf(Object(destination)) !== 'Uint8Array') {
      throw errors().invalidArgType('dest', 'Uint8Array', destination);
    }
    const written = binding.encodeInto(source, UTF8, destination, 0, destination.length);
    return { read: binding.utf16Length(destination, written), written };
  }
}

const NO_BYTES = new Uint8Array(0);

function toView(input) {
  if (ArrayBuffer.isView(input)) return input;
  if (isAnyArrayBuffer(input)) return input.byteLength === 0 ? NO_BYTES : new Uint8Array(input);
  throw errors().invalidArgType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** The native decoder, while a stream is under way. */
  #stream = null;

  constructor(label = 'utf-8', options = undefined) {
    const name = `${label}`;
    const { fatal, ignoreBOM } = readOptions(options);
    this.#encoding = name === 'utf-8' ? name : binding.encodingForLabel(name);
    if (!this.#encoding) {
      throw errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${name}" encoding is not supported`);
    }
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  static #checked(decoder) {
    if (#encoding in Object(decoder)) return decoder;
    throw errors().invalidThis('TextDecoder');
  }

  get encoding() {
    return TextDecoder.#checked(this).#encoding;
  }

  get fatal() {
    return TextDecoder.#checked(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#checked(this).#ignoreBOM;
  }

  decode(input = NO_BYTES, options = undefined) {
    TextDecoder.#checked(this);
    const isLast = options === undefined || !readOptions(options).stream;
    const bytes = toView(input);
    let text;
    if (isLast && this.#stream === null && this.#encoding === 'utf-8') {
      text = binding.decodeUtf8(bytes, this.#fatal, this.#ignoreBOM);
    } else {
      const stream = this.#stream ?? binding.createDecoder(this.#encoding, this.#fatal, this.#ignoreBOM);
      this.#stream = isLast ? null : stream;
      text = binding.decodeChunk(stream, bytes, isLast);
    }
    if (typeof text === 'string') return text;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }
}

defineInterface(TextEncoder, ({ encoding }) => ({ encoding }));
defineInterface(TextDecoder, ({ encoding, fatal, ignoreBOM }) => ({ encoding, fatal, ignoreBOM }));

function invalidCharacter(message = 'Invalid character') {
  return new (require('runtime/exception').DOMException)(message, 'InvalidCharacterError');
}

function btoa(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  const encoded = binding.btoa(`${input}`);
  if (typeof encoded !== 'string') throw invalidCharacter();
  return encoded;
}

function atob(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  const text = `${input}`;
  const decoded = binding.atob(text);
  if (typeof decoded === 'string') return decoded;
  const digits = text.replace(/[\t\n\f\r ]/g, '').replace(/==?$/, '');
  const hasSpareDigit = digits.length % 4 === 1 && /^[A-Za-z0-9+/]*$/.test(digits);
  throw invalidCharacter(hasSpareDigit ? 'The string to be decoded is not correctly encoded.' : undefined);
}

module.exports = { TextDecoder, TextEncoder, atob, btoa };
