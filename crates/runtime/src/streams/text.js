// TextEncoderStream and TextDecoderStream: https://encoding.spec.whatwg.org/#interface-textdecoderstream

const { TextDecoder, TextEncoder } = require('runtime/encoding');
const { defineInterface } = require('runtime/interface');
const { TransformStream } = require('runtime/streams/transform');

const isHighSurrogate = (unit) => unit >= 0xd800 && unit <= 0xdbff;

function emit(controller, chunk) {
  if (chunk.length > 0) controller.enqueue(chunk);
}

class TextEncoderStream {
  #encoder = new TextEncoder();
  /** The first half of a surrogate pair, whose second half may start the next chunk. */
  #carried = '';
  #stream = new TransformStream({
    transform: (chunk, controller) => {
      const text = this.#carried + String(chunk);
      const end = isHighSurrogate(text.charCodeAt(text.length - 1)) ? text.length - 1 : text.length;
      this.#carried = text.slice(end);
      emit(controller, this.#encoder.encode(text.slice(0, end)));
    },
    flush: (controller) => emit(controller, this.#encoder.encode(this.#carried)),
  });

  get encoding() {
    return this.#encoder.encoding;
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}
defineInterface(TextEncoderStream, ({ encoding, readable, writable }) => ({ encoding, readable, writable }));

class TextDecoderStream {
  #decoder;
  #stream = new TransformStream({
    transform: (chunk, controller) => {
      if (chunk === undefined) throw require('runtime/errors').invalidArgType('chunk', 'string', chunk);
      emit(controller, this.#decoder.decode(chunk, { stream: true }));
    },
    flush: (controller) => emit(controller, this.#decoder.decode()),
  });

  constructor(label = 'utf-8', options = undefined) {
    this.#decoder = new TextDecoder(label, options);
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}
defineInterface(TextDecoderStream, ({ encoding, fatal, ignoreBOM, readable, writable }) => {
  return { encoding, fatal, ignoreBOM, readable, writable };
});

module.exports = { TextDecoderStream, TextEncoderStream };
