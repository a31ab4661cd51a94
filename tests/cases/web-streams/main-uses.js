const web = require('node:stream/web');
const report = require('../stream/fixtures/report');

report({
  'same as the globals': () =>
    Object.keys(web)
      .sort()
      .filter((name) => web[name] === globalThis[name])
      .join(' '),
  tee: () =>
    Promise.all(
      ReadableStream.from([1, 2])
        .tee()
        .map((branch) => Array.fromAsync(branch)),
    ),
  'tee canceled': () =>
    Promise.all(new ReadableStream({ cancel: console.log }).tee().map((branch, index) => branch.cancel(index))),
  text: () =>
    Array.fromAsync(
      ReadableStream.from(['a\ud83d', '\ude00', '\ud83d'])
        .pipeThrough(new TextEncoderStream())
        .pipeThrough(new TextDecoderStream()),
    ),
  strategy() {
    const start = (controller) => console.log(controller.enqueue(new Uint8Array(3)), controller.desiredSize);
    return new ReadableStream({ start }, new ByteLengthQueuingStrategy({ highWaterMark: 10 }));
  },
  'pipe aborted': () =>
    new ReadableStream({ cancel: console.log })
      .pipeTo(new WritableStream({ abort: console.log }), { signal: AbortSignal.abort('stop') })
      .catch(String),
  inspect: () => [new TransformStream(), new CountQueuingStrategy({ highWaterMark: 1 })],
  locked() {
    const stream = new ReadableStream();
    stream.getReader();
    stream.getReader();
  },
  'enqueue after close': () => new ReadableStream({ start: (controller) => controller.enqueue(controller.close()) }),
  'bad mark': () => new WritableStream({}, { highWaterMark: -1 }),
  'bad type': () => new ReadableStream({ type: 'words' }),
  'wrong receiver': () => ReadableStream.prototype.tee.call({}),
  'no constructor': () => new ReadableStreamDefaultController(),
});
