const { Duplex, PassThrough, Transform, duplexPair } = require('node:stream');
const { inTicks, note, run, spy } = require('./fixtures/trace');

const upper = (options) =>
  spy('t', new Transform({ transform: (chunk, _, next) => next(null, `${chunk}`.toUpperCase()), ...options }));

run(inTicks, {
  transform: () =>
    upper({ flush: (next) => next(null, '!') })
      .resume()
      .end('a'),
  'transform with its own final': () => upper({ final: process.nextTick }).resume().end('a'),
  'transform fails': () => upper({ transform: (_chunk, _, next) => next(new Error('bad')) }).end('a'),
  'full output holds the write'() {
    const stream = spy('p', new PassThrough({ highWaterMark: 1 }));
    stream.write('a', () => note('written'));
    stream.end('b');
    process.nextTick(() => stream.resume());
  },
  'not half open': () =>
    spy(
      'd',
      new Duplex({
        allowHalfOpen: false,
        read() {
          this.push(null);
        },
      }),
    ).resume(),
  'one side only': () => spy('d', new Duplex({ readable: false, write: (_chunk, _, next) => next() })).end('a'),
  pair() {
    const [left, right] = duplexPair();
    spy('left', left).resume().end('ping');
    spy('right', right).resume().end('pong');
  },
});
