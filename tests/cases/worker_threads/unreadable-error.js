// A worker's uncaught error reaches its parent even if one of its properties cannot be read.
const { Worker } = require('node:worker_threads');

const source = `throw Object.defineProperty(new TypeError('bad'), 'detail', { get() { throw 1; } })`;
new Worker(source, { eval: true })
  .on('error', (error) => console.log(error.name, error.message))
  .on('exit', (code) => console.log('exit', code));
