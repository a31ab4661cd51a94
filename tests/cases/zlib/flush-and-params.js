const { promisify } = require('node:util');
const zlib = require('node:zlib');

(async () => {
  const deflate = zlib.createDeflateRaw();
  const inflate = zlib.createInflateRaw().setEncoding('utf8');
  for (const [level, message] of [
    [9, 'first message'],
    [0, 'second message'],
    [1, 'third message'],
  ]) {
    await promisify(deflate.params).call(deflate, level, zlib.constants.Z_DEFAULT_STRATEGY);
    deflate.write(message);
    await promisify(deflate.flush).call(deflate, zlib.constants.Z_SYNC_FLUSH);
    const frame = Buffer.concat(Array.from({ length: 4 }, () => deflate.read()).filter(Boolean));
    await promisify(inflate.write).call(inflate, frame);
    console.log(frame.subarray(-4), inflate.read(), deflate.bytesWritten);
  }
  deflate.close(() => console.log('closed', deflate._closed));
})();
