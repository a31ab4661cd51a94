// node:cluster in a worker: asks the primary for listening sockets, and leaves when told to.

const { Line } = require('node/cluster/line');
const { Worker } = require('node/cluster/worker');
const EventEmitter = require('node/events');

const worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: 'online' });
const cluster = Object.assign(new EventEmitter(), {
  isWorker: true,
  isMaster: false,
  isPrimary: false,
  worker,
  Worker,
  _getServer: requestListener,
});

/** `{ owner, handle }` by the primary's key. The owner is a net.Server or a dgram.Socket. */
const listeners = new Map();
/** The numbers in use at each address. Workers share a socket when they ask with the same number. */
const indexes = new Map();

const line = new Line(process, { newconn: takeConnection, disconnect: () => leave(() => process.disconnect()) });

/** Stands in for a listening socket when the primary accepts. A timer keeps the loop alive as the socket would. */
class RemoteListener {
  #endpoint;
  #timer = require('node/timers').setInterval(() => {}, 2 ** 31 - 1);
  /** The connection that `accept` gives. */
  arrival;

  constructor(endpoint) {
    this.#endpoint = endpoint;
  }

  /** The primary is listening already. */
  listen() {
    return 0;
  }

  accept() {
    return this.arrival;
  }

  localEndpoint() {
    return this.#endpoint && { ...this.#endpoint };
  }

  ref() {
    this.#timer.ref();
  }

  unref() {
    this.#timer.unref();
  }

  close() {
    this.#timer.close();
  }
}

function takeConnection(request, connection) {
  const { owner, handle } = listeners.get(request.key) ?? {};
  const isFull = owner?.maxConnections != null && owner._connections >= owner.maxConnections;
  const accepted = owner !== undefined && connection !== undefined && (!isFull || Boolean(owner.dropMaxConnection));
  line.reply(request, { accepted });
  if (!accepted) return connection?.close();
  handle.arrival = connection;
  handle.onConnection(0);
}

/** Returns the lowest free number at an address, and a function that frees it. */
function reserveIndex({ address, port, addressType, fd }) {
  const name = JSON.stringify([address, port, addressType, fd]);
  const used = indexes.getOrInsert(name, new Set());
  let index = 0;
  while (used.has(index)) index++;
  used.add(index);
  return [index, () => used.delete(index) && used.size === 0 && indexes.delete(name)];
}

function register(key, owner, handle, freeIndex) {
  const { close } = handle;
  listeners.set(key, { owner, handle });
  handle.close = (...args) => {
    if (listeners.get(key)?.handle === handle) {
      listeners.delete(key);
      freeIndex();
      line.tell({ act: 'close', key });
    }
    return close.apply(handle, args);
  };
}

/** Calls `callback(errno, handle)`. `addressType` is 4, 6, -1 for a path, 'udp4' or 'udp6'. */
function requestListener(owner, given, callback) {
  const isFile = given.port < 0 && typeof given.address === 'string' && given.address[0] !== '\0';
  const place = isFile ? { ...given, address: require('node/path').resolve(given.address) } : given;
  const [index, freeIndex] = reserveIndex(place);
  function announce() {
    worker.state = 'listening';
    const port = owner.address()?.port || given.port;
    line.tell({ act: 'listening', addressType: given.addressType, address: given.address, port, fd: given.fd });
  }
  line.ask({ act: 'share', place, index, data: owner._getServerData?.() }, undefined, (reply, copy) => {
    if (reply.errno !== 0) {
      freeIndex();
      return callback(reply.errno, null);
    }
    owner._setServerData?.(reply.data);
    const handle = copy ?? new RemoteListener(reply.endpoint);
    register(reply.key, owner, handle, freeIndex);
    owner.prependOnceListener('listening', () => process.nextTick(announce));
    callback(0, handle);
  });
}

/** Closes every shared listener, waits for their connections to end, and then calls `finish`. */
function leave(finish) {
  worker.exitedAfterDisconnect = true;
  let open = listeners.size + 1;
  const countDown = () => --open === 0 && process.connected && finish();
  for (const { owner } of [...listeners.values()]) owner.close(countDown);
  countDown();
}

const disconnectWithNotice = () =>
  line.ask({ act: 'leaving' }, undefined, () => process.connected && process.disconnect());

Object.assign(Worker.prototype, {
  disconnect() {
    if (this.state === 'disconnecting' || this.state === 'destroying') return this;
    this.state = 'disconnecting';
    leave(disconnectWithNotice);
    return this;
  },

  destroy() {
    if (this.state === 'destroying') return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) process.exit(0);
    this.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    disconnectWithNotice();
  },
});

// Children of this process must not take themselves for workers.
delete process.env.NODE_UNIQUE_ID;
process.once('disconnect', () => {
  worker.emit('disconnect');
  // The primary has died.
  if (!worker.exitedAfterDisconnect) process.exit(0);
});
line.tell({ act: 'online' });

module.exports = cluster;
