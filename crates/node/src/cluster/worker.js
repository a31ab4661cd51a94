// cluster.Worker: the object that stands for a worker, in the primary and in the worker itself.

const EventEmitter = require('node/events');

function Worker(given) {
  if (!(this instanceof Worker)) return new Worker(given);
  EventEmitter.call(this);
  const options = typeof given === 'object' && given !== null ? given : {};
  this.exitedAfterDisconnect = undefined;
  this.state = options.state || 'none';
  this.id = options.id | 0;
  if (!options.process) return;
  this.process = options.process;
  for (const event of ['error', 'message']) this.process.on(event, (...details) => this.emit(event, ...details));
}
Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Worker, EventEmitter);

// Each side adds its own `disconnect` and `destroy`.
Object.assign(Worker.prototype, {
  kill(signal) {
    this.destroy(signal);
  },

  send(...args) {
    return this.process.send(...args);
  },

  isDead() {
    return this.process.exitCode != null || this.process.signalCode != null;
  },

  isConnected() {
    return this.process.connected;
  },
});

module.exports = { Worker };
