const { AsyncLocalStorage } = require('node:async_hooks');
const {
  EventEmitter,
  EventEmitterAsyncResource,
  addAbortListener,
  getEventListeners,
  on,
  once,
} = require('node:events');
const report = require('../stream/fixtures/report');

function emitting(...events) {
  const emitter = new EventEmitter();
  setImmediate(() => {
    for (const event of events) emitter.emit(...event);
  });
  return emitter;
}

report({
  once: () => once(emitting(['x', 1, 2]), 'x'),
  'once fails': () => once(emitting(['error', new TypeError()]), 'x'),
  'once aborted': () => once(emitting(), 'x', { signal: AbortSignal.abort() }),
  async 'once on a target'() {
    const target = new EventTarget();
    setImmediate(() => target.dispatchEvent(new Event('x')));
    return [(await once(target, 'x'))[0].type, getEventListeners(target, 'x')];
  },
  on: () => Array.fromAsync(on(emitting(['x', 1], ['x', 2], ['end'], ['x', 3]), 'x', { close: ['end'] })),
  async 'on pauses its source'() {
    const emitter = Object.assign(emitting(['x', 1], ['x', 2], ['x', 3], ['error', new URIError()]), {
      pause: () => console.log('pause'),
    });
    for await (const args of on(emitter, 'x', { highWaterMark: 1 })) console.log(args);
  },
  'abort listener cannot be stopped': () =>
    new Promise((resolve) => {
      const controller = new AbortController();
      controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
      addAbortListener(controller.signal, (event) => resolve(event.type));
      controller.abort();
    }),
  'async resource'() {
    const storage = new AsyncLocalStorage();
    const emitter = storage.run('made here', () => new EventEmitterAsyncResource({ name: 'Sample' }));
    return emitter.on('x', () => console.log(storage.getStore())).emit('x');
  },
});
