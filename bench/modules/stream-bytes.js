// Carries buffers through pass-through streams, and takes them by iteration.
const { PassThrough, Readable } = require('node:stream');
const { logText, scaled } = require('../support');
const chunk = logText(1024);
let left = scaled(500000);
const source = new Readable({ read: () => source.push(left-- > 0 ? chunk : null) });
(async () => {
  let bytes = 0;
  for await (const piece of source.pipe(new PassThrough()).pipe(new PassThrough())) bytes += piece.length;
  console.log(bytes);
})();
