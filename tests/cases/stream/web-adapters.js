const { Duplex, PassThrough, Readable, Writable } = require('node:stream');
const { text } = require('node:stream/consumers');
const { finished } = require('node:stream/promises');
const report = require('./fixtures/report');

report({
  'Readable.toWeb': () => Array.fromAsync(Readable.toWeb(new PassThrough().end('ab'))),
  'as bytes': () =>
    Readable.toWeb(new PassThrough().end('ab'), { type: 'bytes' }).getReader({ mode: 'byob' }).read(new Uint8Array(4)),
  async 'cancel destroys'() {
    const source = new PassThrough();
    await Readable.toWeb(source).cancel(new Error('enough'));
    return source.errored.message;
  },
  'Readable.fromWeb': () => text(Readable.fromWeb(ReadableStream.from(['a', 'b']))),
  'error comes across': () =>
    text(Readable.fromWeb(new ReadableStream({ pull: (controller) => controller.error(new URIError()) }))),
  async 'Writable.toWeb'() {
    const destination = new PassThrough({ highWaterMark: 1 });
    return Promise.all([text(destination), ReadableStream.from(['a', 'b', 'c']).pipeTo(Writable.toWeb(destination))]);
  },
  'Writable.fromWeb': () =>
    finished(Writable.fromWeb(new WritableStream({ write: (chunk) => console.log(chunk) })).end('a')),
  'there and back': () => text(Duplex.fromWeb(Duplex.toWeb(new PassThrough())).end('round')),
  'wrong kind': () => Readable.fromWeb(new PassThrough()),
});
