const { Writable } = require('node:stream');
const { inTicks, note, run, spy } = require('./fixtures/trace');

const done = (name) => (error) => note(name, error?.code ?? error?.message ?? error);
const sink = (options, defer = (step) => step()) =>
  spy('w', new Writable({ write: (chunk, _, next) => note('_write', chunk) && defer(next), ...options }));
const writeAll = (stream, withCallbacks) => {
  for (const chunk of ['a', 'b', 'c']) note(stream.write(chunk, withCallbacks ? done(chunk) : undefined));
  return stream;
};
const writev = (requests, next) =>
  note(
    '_writev',
    requests.map(({ chunk }) => chunk),
    requests.allBuffers,
  ) && next();

run(inTicks, {
  synchronous: () => writeAll(sink(), true).end(done('end')),
  'no callbacks': () => writeAll(sink()).end(),
  'no callbacks, objects': () => writeAll(sink({ objectMode: true })).end(),
  'one shared callback'() {
    const stream = sink();
    const callback = done('shared');
    stream.write('a', callback);
    stream.write('b', callback);
    stream.end();
  },
  backpressure: () => writeAll(sink({ highWaterMark: 2 }, process.nextTick), true),
  corked() {
    const stream = sink({ writev });
    stream.cork();
    writeAll(stream, true).end('d');
  },
  final: () => sink({ final: (next) => note('_final') && process.nextTick(next) }).end('a', done('end')),
  'final fails': () => sink({ final: (next) => next(new Error('final')) }).end(done('end')),
  'write fails': () =>
    writeAll(
      sink({}, (next) => next(new Error('full'))),
      true,
    ).end(done('end')),
  'destroyed with a backlog': () => writeAll(sink({}, process.nextTick), true).end(done('end')).destroy(),
  'write after end': () => sink().end().write('a', done('a')),
  'end twice'() {
    const stream = sink().end(done('first')).end(done('second'));
    stream.on('close', () => stream.end(done('third')));
  },
  'callback called twice': () => sink({}, (next) => next(next())).write('a'),
  construct: () => writeAll(sink({ construct: process.nextTick, writev })).end(),
});
