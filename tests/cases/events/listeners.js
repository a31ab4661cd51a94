const EventEmitter = require('node:events');

const emitter = new EventEmitter();
const named = (name) => Object.defineProperty((...args) => console.log(name, args), 'name', { value: name });
const [a, b, c] = ['a', 'b', 'c'].map(named);

emitter.on('removeListener', (type, listener) => console.log('removed', type, listener.name));
emitter.on('newListener', (type, listener) => console.log('added', type, listener.name));
emitter.on('x', a).prependOnceListener('x', b).on('x', a);
console.log(
  emitter.listeners('x'),
  emitter.rawListeners('x')[0].listener,
  emitter.listenerCount('x', a),
  emitter.eventNames(),
);
emitter.removeAllListeners('newListener').removeAllListeners('removeListener');
console.log(emitter.emit('x', 1, 2), emitter.emit('x'), emitter.emit('y'));

// Changes made during an emit wait for the next one.
emitter
  .removeAllListeners()
  .on('x', () => emitter.off('x', b).on('x', c))
  .on('x', b);
emitter.emit('x', 'first');
emitter.emit('x', 'second');
console.log(emitter._eventsCount, emitter.listenerCount('x'));
