// A WeakRef keeps its target until the end of the callback that touched it, however the script came by the class.
const { execFileSync } = require('node:child_process');

const script = `
  const reference = new WeakRef({});
  gc();
  console.log(reference.deref());
  setImmediate(() => {
    gc();
    console.log(reference.deref());
  });`;

for (const first of ['', 'Object.getOwnPropertyNames(globalThis);']) {
  process.stdout.write(execFileSync(process.execPath, ['--expose-gc', '-e', first + script]));
}
