// A handle with no descriptor, whose ciphertext travels over any Duplex.

const { StreamHandle } = require('runtime/socket');
const { TlsLayer } = require('runtime/socket/tls');
const { Buffer } = require('node/buffer');

const EPIPE = -32;
const NOT_BYTES = 'Stream has StringDecoder set or is in objectMode';

class CarriedHandle extends StreamHandle {
  #carrier;
  #writesInFlight = 0;

  constructor(carrier) {
    super();
    this.#carrier = carrier;
    const layer = new TlsLayer(this);
    layer.detachFromDescriptor();
    layer.onCiphertext = (memory) => this.#send(Buffer.from(memory));
    carrier.on('end', () => layer.feed(undefined));
    carrier.on('data', (chunk) => {
      if (ArrayBuffer.isView(chunk)) layer.feed(chunk);
      else carrier.emit('error', require('runtime/errors').codedError(Error, 'ERR_STREAM_WRAP', NOT_BYTES));
    });
    carrier.resume();
  }

  #send(ciphertext) {
    if (this.#carrier.writableEnded) return this.onDrain(EPIPE);
    this.#writesInFlight++;
    this.#carrier.write(ciphertext, (error) => {
      if (--this.#writesInFlight === 0 && this.writeQueueSize === 0) this.onDrain(error ? EPIPE : 0);
    });
  }

  shutdown() {
    const report = this.onShutdown;
    this.onShutdown = (errno) => this.#carrier.end(() => report.call(this, errno));
    return super.shutdown();
  }

  readStart() {
    this.#carrier.resume();
    // Before the handshake has begun there is nothing to read yet, which is no fault.
    super.readStart();
    return 0;
  }

  readStop() {
    this.#carrier.pause();
    return super.readStop();
  }

  ref() {
    this.#carrier.ref?.();
  }

  unref() {
    this.#carrier.unref?.();
  }

  /** Node's name for the stream beneath. `got` reads it as it loads. */
  get _parentWrap() {
    return this.#carrier;
  }

  localEndpoint() {
    return this.#carrier._handle?.localEndpoint?.();
  }

  peerEndpoint() {
    return this.#carrier._handle?.peerEndpoint?.();
  }
}

module.exports = { CarriedHandle };
