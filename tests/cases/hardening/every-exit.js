// Output that is still queued arrives at every kind of exit. The answer is the right one: Node drops some of it.
const { run } = require('./fixtures/child.js');

const SIZE = 1000000;
const write = `for (const stream of [process.stdout, process.stderr]) for (let i = 0; i < 4; i++) stream.write('#'.repeat(${SIZE / 4}));`;
const inWorker = (source) => `new (require('node:worker_threads').Worker)(${JSON.stringify(source)}, { eval: true })`;

const PROGRAMS = {
  natural: write,
  'process.exit': `${write} process.exit(3)`,
  'process.reallyExit': `${write} process.reallyExit(3)`,
  'uncaught error': `${write} throw 0`,
  'unhandled rejection': `${write} Promise.reject(0)`,
  'failing handler': `${write} process.on('uncaughtException', () => { throw 0; }); throw 0`,
  'stack overflow': `${write} (function f() { f(); })()`,
  'exit listener': `process.on('exit', () => { ${write} })`,
  'failing exit listener': `process.on('exit', () => { ${write} throw 0; })`,
  'full heap': `${write} for (const kept = []; ; ) kept.push(new Array(10000).fill(0))`,
  "a worker's exit": inWorker(`${write} process.exit(3)`),
  "a worker's error": inWorker(`${write} throw 0`),
};

const count = (text) => Math.max(0, ...(text.match(/#+/g) ?? []).map((marks) => marks.length));
for (const [name, source] of Object.entries(PROGRAMS)) {
  const { status, stdout, stderr } = run(['--max-old-space-size=32', 'main.js'], { files: { 'main.js': source } });
  console.log(`${name}: status ${status}, whole ${count(stdout) === SIZE} ${count(stderr) === SIZE}`);
}
