// Things that are made and dropped cost no memory in the end, whether they hold it in the heap or outside it.
// The answer is the right one, not Node's. `bench/soak.js` does the same with far more of each.
const { join } = require('node:path');
const { run } = require('./fixtures/child.js');

/** How many to make, and the megabytes that would show a leak. When the collector runs depends on the machine's load. */
const TRIALS = { compressors: [700, 300], scripts: [2500, 230], workers: [16, 120] };

for (const [kind, [count, leak]] of Object.entries(TRIALS)) {
  const { stdout, stderr } = run([join(__dirname, 'fixtures/churn.js'), kind, count]);
  console.log(kind, 'are flat:', JSON.parse(stdout || 'null')?.megabytes[1] < leak || stdout + stderr);
}
