// A CompressionStream takes text, and bytes that another context made, but no shared memory.
const { runInNewContext } = require('node:vm');

function roundTrip(chunk) {
  const compressed = ReadableStream.from([chunk]).pipeThrough(new CompressionStream('gzip'));
  return new Response(compressed.pipeThrough(new DecompressionStream('gzip'))).text();
}

(async () => {
  console.log(await roundTrip('héllo'));
  console.log(await roundTrip(runInNewContext('Uint8Array.of(0, 104, 105).subarray(1)')));
  console.log(await roundTrip(runInNewContext('Uint8Array.of(104, 111).buffer')));
  console.log(await roundTrip(new Uint8Array(new SharedArrayBuffer(2))).catch((error) => error.code));
})();
