const { Readable } = require('node:stream');
const { inMicrotasks, outcome, run } = require('./fixtures/trace');

const filled = (...chunks) => {
  const stream = new Readable({ objectMode: true, read() {} });
  for (const chunk of chunks) stream.push(chunk);
  return stream;
};

run(inMicrotasks, {
  buffered() {
    const iterator = filled(1, 2, null)[Symbol.asyncIterator]();
    for (const name of 'abcd') outcome(name, iterator.next());
  },
  'return waits its turn'() {
    const stream = filled();
    const iterator = stream.iterator();
    outcome('next', iterator.next());
    outcome(
      'return',
      iterator.return(7).then((result) => [result, stream.destroyed]),
    );
    stream.push(1);
  },
  'kept alive'() {
    const stream = filled(1, 2);
    const iterator = stream.iterator({ destroyOnReturn: false });
    outcome('next', iterator.next());
    outcome(
      'return',
      iterator.return().then(() => [stream.destroyed, stream.read()]),
    );
  },
  failed: () => outcome('next', filled(1).destroy(new Error('broken')).iterator().next()),
  'promise as a chunk': () => outcome('next', filled(Promise.resolve(5)).iterator().next()),
});
