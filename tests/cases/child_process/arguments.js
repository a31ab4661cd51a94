// Bad arguments are refused before anything is started.
const { exec, execFile, fork, spawn, spawnSync } = require('node:child_process');

for (const action of [
  () => spawn(''),
  () => spawn('a', 1),
  () => spawn('a', [], null),
  () => spawn('a', ['a\0']),
  () => spawn('a', { cwd: 1 }),
  () => spawn('a', { env: { A: '\0' } }),
  () => spawn('a', { shell: 1 }),
  () => spawn('a', { stdio: 'x' }),
  () => spawn('a', { stdio: ['ipc', 'ipc'] }),
  () => spawn('a', { timeout: -1 }),
  () => spawn('a', { killSignal: 'x' }),
  () => spawn('a', { serialization: 'x' }),
  () => spawn('/dev/null/x'),
  () => spawnSync('a', { stdio: ['ipc'] }),
  () => spawnSync('a', { input: 1 }),
  () => exec('a', { maxBuffer: -1 }),
  () => execFile('a', [], {}, 1),
  () => fork('a', { stdio: ['pipe'] }),
]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
