// Where gyre lacks one of these, it must still be there to say so.
const members = {
  crypto: 'Certificate.verifySpkac argon2Sync',
  http2: 'connect Http2ServerRequest',
  inspector: 'console.log',
  sea: 'getAssetKeys',
  sqlite: 'Database',
  'stream/web': 'ReadableStreamTee',
  v8: 'promiseHooks.onInit',
  zlib: 'ZipFile.open ZipEntry.create setMaxZipContentSize',
};
for (const [id, paths] of Object.entries(members)) {
  for (const path of paths.split(' ')) {
    console.log(id, path, typeof path.split('.').reduce((holder, key) => holder[key], require(`node:${id}`)));
  }
}

const { Worker } = require('node:worker_threads');
console.log(typeof new Worker('', { eval: true }).performance.eventLoopUtilization);
