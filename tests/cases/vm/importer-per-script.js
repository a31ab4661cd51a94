const { spawnSync } = require('node:child_process');
const vm = require('node:vm');

const outcome = (promise) =>
  promise.then(
    ({ sep }) => sep,
    (error) => error.code ?? error.message,
  );
const refuser = (name) => (specifier) => Promise.reject(new Error(`${name} refuses ${specifier}`));
const SOURCE = '() => import("node:path")';

async function compare() {
  const first = vm.runInThisContext(SOURCE, { importModuleDynamically: refuser('first') });
  const second = vm.runInNewContext(SOURCE, {}, { importModuleDynamically: refuser('second') });
  const none = vm.runInThisContext(SOURCE);
  const options = { filename: __filename, importModuleDynamically: refuser('namesake') };
  const namesake = vm.compileFunction(`return (${SOURCE})()`, [], options);
  globalThis.gc();
  await new Promise(setImmediate);
  globalThis.gc();
  for (const start of [first, second, none, namesake, () => import('node:path')]) console.log(await outcome(start()));
  console.log(vm.runInThisContext(`${SOURCE}; new Error().stack`, { filename: 'named.js' }).includes('named.js:1:'));
}

if (process.argv[2] === 'child') compare();
else {
  const flags = ['--experimental-vm-modules', '--expose-gc'];
  console.log(spawnSync(process.execPath, [...flags, __filename, 'child'], { encoding: 'utf8' }).stdout);
}
