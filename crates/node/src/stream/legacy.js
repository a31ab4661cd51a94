// Stream: the base of every stream class, and on its own the unbuffered stream of Node's first releases.

const EventEmitter = require('node/events');

function Stream(options) {
  EventEmitter.call(this, options);
}
Object.setPrototypeOf(Stream, EventEmitter);
Object.setPrototypeOf(Stream.prototype, EventEmitter.prototype);
Object.defineProperty(Stream.prototype, Symbol.for('gyre.events.keepsSlots'), { value: true });

Stream.prototype.pipe = function pipe(destination, options) {
  return require('node/stream/pipe').pipeLegacy(this, destination, options);
};

module.exports = Stream;
