// Things that are made and dropped cost no memory in the end, whether they hold it in the heap or outside it.
// The answer is the right one, not Node's. `bench/soak.js` does the same with far more of each.
const { join } = require('node:path');
const { run } = require('./fixtures/child.js');

/** How many to make, and the bytes of growth for each that would show a leak. */
const TRIALS = { compressors: [400, 150000], scripts: [1500, 25000], workers: [16, 1000000] };

for (const [kind, [count, leak]] of Object.entries(TRIALS)) {
  const { stdout, stderr } = run([join(__dirname, 'fixtures/churn.js'), kind, count]);
  console.log(kind, 'are flat:', JSON.parse(stdout || 'null')?.each < leak || stdout + stderr);
}
