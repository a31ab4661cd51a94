const { Readable } = require('node:stream');
const { inTicks, note, run, spy } = require('./fixtures/trace');

const counting = (limit, options, defer = (step) => step()) => {
  let n = 0;
  const read = () => defer(() => stream.push(n++ < limit ? `c${n}` : null));
  const stream = spy('r', new Readable({ ...options, read: () => note('_read') && read() }));
  return stream;
};
const drain = (stream, size) =>
  stream.on('readable', () => {
    while (stream.read(size) !== null);
  });

run(inTicks, {
  flowing: () => counting(2).resume(),
  'data listener': () => counting(2, { objectMode: true }).on('data', () => {}),
  'asynchronous source': () => counting(2, {}, process.nextTick).on('data', () => {}),
  'readable listener': () => drain(counting(3, { highWaterMark: 3 })),
  'sized reads': () => drain(counting(4, {}, process.nextTick), 3),
  'no buffer': () => drain(counting(2, { highWaterMark: 0 }, process.nextTick)),
  empty: () => drain(counting(0)),
  'pause and resume'() {
    const stream = counting(2).on('data', () => process.nextTick(() => stream.resume(), stream.pause()));
  },
  'readable listener removed'() {
    const stream = counting(2).on('data', () => {});
    stream.once('readable', () => {});
  },
  'ended before anyone listens'() {
    const stream = counting(0);
    stream.push(null);
    process.nextTick(() => drain(stream));
  },
  unshift() {
    const stream = counting(1, { encoding: 'utf8' });
    stream.once('readable', () => {
      stream.unshift(stream.read().toUpperCase());
      stream.on('data', () => {});
    });
  },
  construct: () => counting(1, { construct: (done) => note('construct') && process.nextTick(done) }).resume(),
  'destroyed while constructing': () => counting(1, { construct: (done) => done() }).destroy(new Error('early')),
  'push after the end'() {
    const stream = counting(0);
    stream.push(null);
    stream.push('late');
  },
  'no autoDestroy': () => counting(1, { autoDestroy: false }).resume(),
});
