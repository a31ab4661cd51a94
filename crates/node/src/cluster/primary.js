// node:cluster in the primary: forks workers, follows their lives and owns the sockets that they share.

const { Line } = require('node/cluster/line');
const { Worker } = require('node/cluster/worker');
const EventEmitter = require('node/events');

const SCHED_NONE = 1;
const SCHED_RR = 2;
const FORK_SETTINGS = ['cwd', 'serialization', 'silent', 'windowsHide', 'execArgv', 'stdio', 'gid', 'uid'];

const cluster = Object.assign(new EventEmitter(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});

/** Fixed by the first `setupPrimary` or `fork`. */
let policy;
let lastId = 0;
const lines = new WeakMap();
/** `{ listener, data }` by a key made of the address. */
const shared = new Map();
const onAllGone = [];

function setupPrimary(options) {
  const defaults = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = { ...defaults, ...cluster.settings, ...options };
  cluster.settings = settings;
  policy ??= cluster.schedulingPolicy;
  if (policy !== SCHED_NONE && policy !== SCHED_RR) throw new Error(`Bad cluster.schedulingPolicy: ${policy}`);
  process.nextTick(() => cluster.emit('setup', settings));
}

function announce(worker, event, ...details) {
  worker.emit(event, ...details);
  cluster.emit(event, worker, ...details);
}

function release(worker, key) {
  if (shared.get(key)?.listener.leave(worker)) shared.delete(key);
}

function releaseAll(worker) {
  for (const key of shared.keys()) release(worker, key);
}

function createListener(key, place) {
  const { RotatingListener, SharedListener } = require('node/cluster/listeners');
  // Datagrams have no connections to hand out.
  if (policy === SCHED_NONE || typeof place.addressType === 'string') return new SharedListener(place);
  return new RotatingListener(place, (worker, connection, callback) =>
    lines.get(worker).ask({ act: 'newconn', key }, connection, (reply) => callback(reply.accepted)),
  );
}

/** The shorter of a socket file's absolute and relative paths, since the kernel allows little room. */
function withShortPath(place) {
  if (place.port >= 0 || typeof place.address !== 'string' || place.address[0] === '\0') return place;
  const relative = require('node/path').relative(process.cwd(), place.address);
  return relative.length < place.address.length ? { ...place, address: relative } : place;
}

function shareListener(worker, request) {
  if (worker.exitedAfterDisconnect) return;
  const { place, index } = request;
  const key = JSON.stringify([place.address, place.port, place.addressType, place.fd, index]);
  if (!shared.has(key)) shared.set(key, { listener: createListener(key, withShortPath(place)), data: request.data });
  const { listener, data } = shared.get(key);
  listener.join(worker, (errno, details, handle) => {
    lines.get(worker).reply(request, { errno, key, data, ...details }, handle);
    // So that a later attempt binds afresh.
    if (errno !== 0) release(worker, key);
  });
}

function handlersFor(worker) {
  return {
    online() {
      worker.state = 'online';
      announce(worker, 'online');
    },
    listening({ addressType, address, port, fd }) {
      worker.state = 'listening';
      announce(worker, 'listening', { addressType, address, port, fd });
    },
    leaving(request) {
      worker.exitedAfterDisconnect = true;
      lines.get(worker).reply(request);
    },
    share: (request) => shareListener(worker, request),
    close: ({ key }) => release(worker, key),
  };
}

/** A worker is forgotten once it has both exited and disconnected, which happen in either order. */
function noteEnd(worker, state, event, ...details) {
  if (!worker.isConnected()) releaseAll(worker);
  if (!worker.isConnected() && worker.isDead()) {
    delete cluster.workers[worker.id];
    if (Object.keys(cluster.workers).length === 0) for (const callback of onAllGone.splice(0)) callback();
  }
  worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
  worker.state = state;
  announce(worker, event, ...details);
}

function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const { settings } = cluster;
  const options = Object.fromEntries(FORK_SETTINGS.map((name) => [name, settings[name]]));
  options.env = { ...process.env, ...env, NODE_UNIQUE_ID: `${id}` };
  const child = require('node/child_process').fork(settings.exec, settings.args, options);
  const worker = new Worker({ id, process: child });
  lines.set(worker, new Line(child, handlersFor(worker)));
  worker.on('message', (message, handle) => cluster.emit('message', worker, message, handle));
  child.once('exit', (code, signal) => noteEnd(worker, 'dead', 'exit', code, signal));
  child.once('disconnect', () => noteEnd(worker, 'disconnected', 'disconnect'));
  process.nextTick(() => cluster.emit('fork', worker));
  cluster.workers[id] = worker;
  return worker;
}

function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (workers.length === 0) process.nextTick(callback);
  else onAllGone.push(callback);
}

Object.assign(Worker.prototype, {
  disconnect() {
    this.exitedAfterDisconnect = true;
    lines.get(this).tell({ act: 'disconnect' });
    releaseAll(this);
    return this;
  },

  destroy(signal) {
    this.process.kill(signal || 'SIGTERM');
  },
});

module.exports = cluster;
