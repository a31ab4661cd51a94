// exec and execFile gather output for a callback or a promise.
const childProcess = require('node:child_process');
const { promisify } = require('node:util');

const exec = promisify(childProcess.exec);
const execFile = promisify(childProcess.execFile);
const failure = (promise) =>
  promise.catch((error) => console.log(JSON.stringify({ message: error.message, ...error })));

(async () => {
  console.log(await exec('echo é; echo b >&2'));
  console.log(await execFile('echo', ['$A'], { encoding: 'buffer' }));
  await failure(exec('echo no >&2; exit 2'));
  await failure(exec('echo hello', { maxBuffer: 2 }));
  await failure(execFile('sleep', ['5'], { timeout: 10 }));
  await failure(execFile('no-such-program', ['x']));
  childProcess.execFile('true', (...args) => console.log(args));
})();
