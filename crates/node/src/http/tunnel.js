// What an 'upgrade' listener is given in place of the socket when the request's body is still on its way.

const { Duplex } = require('node/stream');

/** Writes go straight to the socket. Reads begin with the first byte after the request. */
class Tunnel extends Duplex {
  #socket;
  #request;

  constructor(socket, request) {
    super({ allowHalfOpen: socket.allowHalfOpen });
    this.#socket = socket;
    this.#request = request;
    socket.on('error', (error) => this.destroy(error));
    socket.on('close', () => this.destroy());
    socket.on('end', () => {
      this.push(null);
      if (this.readableLength === 0) this.resume();
    });
  }

  /** The request has ended, and `rest` came after it. */
  open(rest) {
    const relay = (data) => {
      if (!this.push(data)) this.#socket.pause();
    };
    this.#request = null;
    this.#socket.on('data', relay);
    if (rest.length > 0) relay(rest);
  }

  _read() {
    this.#request?.resume();
    this.#socket.resume();
  }

  _write(data, encoding, callback) {
    this.#socket.write(data, encoding, callback);
  }

  _final(callback) {
    this.#socket.end(callback);
  }

  _destroy(error, callback) {
    this.#socket.destroy(error);
    callback(error);
  }
}

module.exports = { Tunnel };
