const stream = require('node:stream');
const report = require('./fixtures/report');

const { Duplex, Readable, Transform, Writable } = stream;
const emitted = (subject, act) => new Promise((_, reject) => act(subject.on('error', reject)));

report({
  'negative mark': () => new Readable({ highWaterMark: -1 }),
  'side mark': () => new Duplex({ writableHighWaterMark: 1.5 }),
  encoding: () => new Writable({ defaultEncoding: 'klingon' }),
  'null chunk': () => new Writable().write(null),
  'number chunk': () => new Writable().write(1),
  'pushed number': () => emitted(new Readable(), (subject) => subject.push(1)),
  'no _read': () => emitted(new Readable(), (subject) => subject.read()),
  'no _write': () => new Writable().write('a'),
  'no _transform': () => new Transform().write('a'),
  'pipe from a writable': () => emitted(new Writable(), (subject) => subject.pipe()),
  'huge read': () => new Readable().read(2 ** 31),
  from: () => Readable.from(5),
  'Duplex.from': () => Duplex.from(5),
  'one stage': () => stream.pipeline(new Readable(), () => {}),
  'no callback': () => stream.pipeline(new Readable(), new Writable()),
  'closed stage': () => stream.pipeline(new Readable(), new Writable().destroy(), () => {}),
  finished: () => stream.finished({}, () => {}),
  compose: () => stream.compose(new Writable(), new Writable()),
  signal: () => stream.addAbortSignal({}, new Readable()),
  concurrency: () => Readable.from([]).map(String, { concurrency: 0 }),
  'empty reduce': () => Readable.from([]).reduce(String),
});
