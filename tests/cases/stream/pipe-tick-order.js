const { PassThrough, Readable, Stream, Writable, finished, pipeline } = require('node:stream');
const { inTicks, note, run, spy } = require('./fixtures/trace');

const source = (chunks = ['a', 'b', 'c']) =>
  spy(
    'r',
    new Readable({
      read() {
        this.push(chunks.shift() ?? null);
      },
    }),
  );
const sink = (name, failure) =>
  spy(name, new Writable({ highWaterMark: 1, write: (_chunk, _, next) => process.nextTick(next, failure) }));
const done = (error) => note('done', error?.code ?? error?.message);

run(inTicks, {
  pipe: () => source().pipe(sink('w')),
  'two destinations'() {
    const stream = source(['a', 'b']);
    stream.pipe(sink('x'));
    stream.pipe(sink('y'), { end: false });
  },
  unpipe() {
    const stream = source();
    stream.pipe(sink('w')).once('drain', () => stream.unpipe());
  },
  'destination fails': () => source().pipe(sink('w', new Error('full'))),
  legacy() {
    const stream = spy('s', new Stream());
    stream.pipe(sink('w'));
    stream.emit('data', 'a');
    stream.emit('end');
  },
  pipeline: () => pipeline(source(['a']), spy('p', new PassThrough()), sink('w'), done),
  'pipeline fails': () => pipeline(source(), spy('p', new PassThrough()), sink('w', new Error('full')), done),
  'pipeline cut short': () => pipeline(source(), sink('w'), done).destroy(),
  finished: () => finished(source(['a']).resume(), done),
  'finished too early': () => finished(source().destroy(), done),
  'finished on one side': () => finished(spy('p', new PassThrough()).end('a'), { readable: false }, done),
});
