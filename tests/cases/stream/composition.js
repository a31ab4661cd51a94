const { Duplex, PassThrough, Readable, Writable, addAbortSignal, compose } = require('node:stream');
const { arrayBuffer, buffer, json, text } = require('node:stream/consumers');
const { finished, pipeline } = require('node:stream/promises');
const report = require('./fixtures/report');

async function* shout(source) {
  for await (const chunk of source) yield `${chunk}`.toUpperCase();
}

report({
  'functions as stages': () => pipeline(['a', 'b'], shout, text),
  'left open'() {
    const destination = new PassThrough();
    return pipeline(Readable.from(['a']), destination, { end: false }).then(() => destination.writableEnded);
  },
  aborted() {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    return pipeline(new PassThrough(), new PassThrough(), { signal: controller.signal });
  },
  async 'generator is closed'() {
    function* endless() {
      try {
        for (;;) yield 'a';
      } finally {
        console.log('cleaned up');
      }
    }
    await pipeline(Readable.from(endless()), new Writable({ write: (_chunk, _, next) => next(new TypeError()) }));
  },
  compose: () => text(compose(new PassThrough(), shout, new PassThrough()).end('abc')),
  'compose method': () => text(Readable.from(['x', 'y']).compose(shout)),
  'compose with a web stream': () => text(compose(new TransformStream(), shout).end('web')),
  'from a promise': () => Duplex.from(Promise.resolve(7)).toArray(),
  'from a consumer': () => finished(Duplex.from(async (source) => console.log(await text(source))).end('eaten')),
  'from a pair'() {
    const inner = new PassThrough();
    return text(Duplex.from({ readable: inner, writable: inner }).end('through'));
  },
  consumers: async () => [
    await json(Readable.from(['[1,', '2]'])),
    await buffer(Readable.from(['é', Uint8Array.of(1)])),
  ],
  arrayBuffer: () => arrayBuffer(Readable.from(['a', 'b'])),
  addAbortSignal: () => addAbortSignal(AbortSignal.abort(), new PassThrough()).toArray(),
});
