// node:child_process. The asynchronous half loads the stream modules, so it waits until it is called.

const { execFileSync, execSync, spawnSync } = require('node/child_process/sync');

const spawning = () => require('node/child_process/spawn');
const capturing = () => require('node/child_process/exec');

function exec(command, options, callback) {
  return capturing().exec(command, options, callback);
}

function execFile(file, args, options, callback) {
  return capturing().execFile(file, args, options, callback);
}

function fork(modulePath, args, options) {
  return spawning().fork(modulePath, args, options);
}

function spawn(file, args, options) {
  return spawning().spawn(file, args, options);
}

for (const run of [exec, execFile]) {
  const promising = (...args) => capturing().runWithPromise(run, args);
  Object.defineProperty(promising, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promising });
}

module.exports = {
  exec,
  execFile,
  execFileSync,
  execSync,
  fork,
  spawn,
  spawnSync,
};

require('runtime/interface').exportLazily(module.exports, { 'node/child_process/child': ['ChildProcess'] });
