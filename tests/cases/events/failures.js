const EventEmitter = require('node:events');
const report = require('../stream/fixtures/report');

report({
  'unheard error': () =>
    new EventEmitter()
      .on(EventEmitter.errorMonitor, (error) => console.log(error.name))
      .emit('error', new RangeError()),
  'unheard value': () => new EventEmitter().emit('error', { why: 1 }),
  'not a function': () => new EventEmitter().on('x', 'listener'),
  'bad limit': () => new EventEmitter().setMaxListeners(-1),
  rejection: () =>
    new Promise((resolve) =>
      new EventEmitter({ captureRejections: true })
        .on('error', resolve)
        .on('x', () => Promise.reject('late'))
        .emit('x'),
    ),
  async leak() {
    process.removeAllListeners('warning');
    const emitter = new EventEmitter().setMaxListeners(1);
    for (let i = 0; i < 3; i++) emitter.on('x', () => {});
    const [warning] = await EventEmitter.once(process, 'warning');
    return [warning.name, warning.count, warning.message];
  },
});
