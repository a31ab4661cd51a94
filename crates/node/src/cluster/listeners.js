// The primary's sockets, each used by the workers that asked for the same address.
//
// Both kinds have `join(worker, answer)`, which leads to `answer(errno, details, handle)`, and `leave(worker)`, which
// closes the socket and returns true when the last worker has gone.

const { StreamHandle } = require('runtime/socket');
const { bindPlace, Server } = require('node/net/server');

/** Every worker gets a copy of the socket, and the kernel picks among them. */
class SharedListener {
  #workers = new Set();
  #handle;
  #errno;

  constructor(place) {
    const { addressType, address, port, fd, flags } = place;
    if (typeof addressType === 'string') {
      this.#handle = new (require('node/dgram/handle').DatagramHandle)();
      this.#errno = fd >= 0 ? this.#handle.open(fd) : this.#handle.bind(address, port & 0xffff, flags);
    } else {
      this.#handle = new StreamHandle();
      this.#errno = bindPlace(this.#handle, place);
    }
  }

  join(worker, answer) {
    this.#workers.add(worker);
    answer(this.#errno, null, this.#errno === 0 ? this.#handle : undefined);
  }

  leave(worker) {
    if (!this.#workers.delete(worker) || this.#workers.size > 0) return false;
    this.#handle.close();
    return true;
  }
}

/** The primary accepts, and offers each connection to the worker that has been idle longest. */
class RotatingListener {
  #server = new Server();
  #offer;
  /** Each worker, and the connection that it has yet to answer for. */
  #workers = new Map();
  #idle = [];
  #connections = [];

  /** `offer(worker, connection, callback)` leads to `callback(isAccepted)`. */
  constructor({ address, port, fd, backlog, flags }, offer) {
    this.#offer = offer;
    const where = fd >= 0 ? { fd } : port >= 0 ? { port, host: address } : { path: address };
    this.#server.setMaxListeners(0).listen({ ...where, ...flags, backlog });
    this.#server.once('listening', () => {
      const handle = this.#server._handle;
      handle.onConnection = (errno) => errno === 0 && this.#distribute(handle.accept());
    });
  }

  join(worker, answer) {
    const server = this.#server;
    const welcome = () => {
      if (!this.#workers.has(worker)) return;
      answer(0, { endpoint: server._handle.localEndpoint() });
      this.#idle.push(worker);
      this.#distribute();
    };
    this.#workers.set(worker, undefined);
    if (server.listening) welcome();
    else server.once('listening', welcome).once('error', (error) => answer(error.errno));
  }

  leave(worker) {
    const unanswered = this.#workers.get(worker);
    if (!this.#workers.delete(worker)) return false;
    this.#idle = this.#idle.filter((other) => other !== worker);
    // The worker may have begun to read it, so no other can have it.
    if (!worker.isConnected()) unanswered?.close();
    if (this.#workers.size > 0) return false;
    for (const connection of this.#connections.splice(0)) connection.close();
    this.#server.close();
    return true;
  }

  #distribute(arrival) {
    if (arrival !== undefined && this.#workers.size === 0) arrival.close();
    else if (arrival !== undefined) this.#connections.push(arrival);
    while (this.#idle.length > 0 && this.#connections.length > 0) {
      const worker = this.#idle.shift();
      const connection = this.#connections.shift();
      this.#workers.set(worker, connection);
      this.#offer(worker, connection, (isAccepted) => this.#settle(worker, connection, isAccepted));
    }
  }

  #settle(worker, connection, isAccepted) {
    if (isAccepted) connection.close();
    if (this.#workers.get(worker) === connection) {
      this.#workers.set(worker, undefined);
      this.#idle.push(worker);
    }
    this.#distribute(isAccepted ? undefined : connection);
  }
}

module.exports = { RotatingListener, SharedListener };
