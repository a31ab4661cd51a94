// Running out of heap ends a program or a worker, whatever fills the heap and whatever it catches.
// The answer is the right one: Node agrees but for buffers, which it leaves out of the limit, and it aborts.
const { Worker } = require('node:worker_threads');
const { run } = require('./fixtures/child.js');

const FILLERS = {
  objects: '({ next: kept.at(-1) })',
  arrays: 'new Array(10000).fill(0)',
  strings: 'Buffer.alloc(100000, 97).latin1Slice()',
  buffers: 'Buffer.alloc(1000000, 1)',
};
const PEAK = 'process.resourceUsage().maxRSS';
const fill = (filler) => `
  const kept = [];
  while (${PEAK} < 400000) {
    try { for (let i = 0; i < ${filler === FILLERS.objects ? 10000 : 10}; i++) kept.push(${filler}); } catch {}
  }`;

for (const [name, filler] of Object.entries(FILLERS)) {
  const { status, stdout, stderr } = run(['--max-old-space-size=32', '-e', `console.log('began'); ${fill(filler)}`]);
  console.log(name, status, stdout.trim(), stderr.includes('JavaScript heap out of memory'));
}

const garbage = 'for (let i = 0; i < 300; i++) globalThis.last = new Array(100000).fill(i)';
console.log('garbage does not count:', run(['--max-old-space-size=32', '-e', garbage]).status);

const held = Buffer.alloc(2 ** 26);
console.log('a buffer is external memory:', process.memoryUsage().external >= held.length);
console.log('and counts among arrayBuffers:', process.memoryUsage().arrayBuffers >= held.length);

new Worker(fill(FILLERS.arrays), { eval: true, resourceLimits: { maxOldGenerationSizeMb: 32 } })
  .on('error', (error) => console.log(error.code, error.message))
  .on('exit', (code) => console.log('worker exit', code));
