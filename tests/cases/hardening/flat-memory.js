// Things that are made and dropped cost no memory in the end, whether they hold it in the heap or outside it.
// The answer is the right one, not Node's. `bench/soak.js` does the same with far more of each.
const { join } = require('node:path');
const { run } = require('./fixtures/child.js');

/** How many to make, and the growth in megabytes that would show a leak. */
const TRIALS = {
  compressors: [1400, 130],
  scripts: [3000, 100],
  workers: [20, 40],
  ciphers: [120_000, 55],
  listeners: [600_000, 70],
};

for (const [kind, [count, leak]] of Object.entries(TRIALS)) {
  const { stdout, stderr } = run([join(__dirname, 'fixtures/churn.js'), kind, count]);
  const sizes = JSON.parse(stdout || '[]');
  // A busy machine frees late, which raises the peaks. Only a leak raises the floor.
  const growth = Math.min(...sizes.slice(6)) - sizes[0];
  console.log(kind, 'are flat:', growth < leak || stdout + stderr);
}

const { stdout, stderr } = run([join(__dirname, 'fixtures/frames.html')]);
console.log('dropped frames are freed:', Number.parseFloat(stdout) < 0.5 || stdout + stderr);
