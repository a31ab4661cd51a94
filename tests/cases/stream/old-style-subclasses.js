const { Duplex, Readable, Stream, Transform, Writable } = require('node:stream');

function Doubler() {
  Transform.call(this, { objectMode: true, highWaterMark: 2 });
}
Object.setPrototypeOf(Doubler.prototype, Transform.prototype);
Doubler.prototype._transform = (n, _, next) => next(null, n * 2);

const doubler = new Doubler();
console.log(
  [Stream, Readable, Writable, Duplex].map((Class) => doubler instanceof Class),
  Readable() instanceof Writable,
);

const show = (state, names) =>
  console.log(
    names
      .split(' ')
      .map((name) => `${name}=${state[name]}`)
      .join(' '),
  );
function showStates() {
  show(doubler._readableState, 'objectMode highWaterMark length flowing ended endEmitted reading pipesCount destroyed');
  show(
    doubler._writableState,
    'length needDrain corked ending ended finished bufferedRequestCount errorEmitted errored',
  );
}

for (const n of [1, 2, 3, 4]) doubler.write(n);
showStates();
doubler.end().on('data', console.log).on('close', showStates);
