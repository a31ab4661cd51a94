// Carries text through web streams.
const { scaled } = require('../support');
let left = scaled(60000);
let bytes = 0;
new ReadableStream({ pull: (source) => (left-- > 0 ? source.enqueue(`line ${left}\n`) : source.close()) })
  .pipeThrough(new TransformStream({ transform: (line, output) => output.enqueue(line.toUpperCase()) }))
  .pipeThrough(new TextEncoderStream())
  .pipeTo(
    new WritableStream({
      write: (chunk) => {
        bytes += chunk.length;
      },
    }),
  )
  .then(() => console.log(bytes));
