// A worker that can get no descriptor fails with an error, and the next one starts once there are some.
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');

const runWorker = (source = '') =>
  new Promise((resolve) => {
    const worker = new Worker(source, { eval: true });
    worker.on('error', (error) => console.log(error.code)).on('exit', () => resolve(console.log('exit')));
  });

async function exhaust() {
  await runWorker(`require('node:fs').openSync('missing')`);
  await fs.promises.open('missing').catch(() => {});
  const held = [];
  try {
    for (;;) held.push(fs.openSync(__filename));
  } catch (error) {
    console.log(error.code);
  }
  await runWorker();
  for (const fd of held) fs.closeSync(fd);
  await runWorker();
}

if (process.argv[2]) exhaust();
else
  process.stdout.write(
    require('./fixtures/child.js').run([__filename, 'child'], { line: 'ulimit -n 100; exec "$@"' }).stdout,
  );
