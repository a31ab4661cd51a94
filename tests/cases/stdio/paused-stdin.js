// A paused stdin lets the process end although its writer is still there.
if (process.argv[2]) {
  process.stdin.once('data', (data) => {
    console.log(`read ${data}`);
    setImmediate(() => process.stdin.pause());
  });
} else {
  const options = { stdio: ['pipe', 'inherit', 'inherit'] };
  const child = require('node:child_process').spawn(process.execPath, [__filename, 'child'], options);
  child.on('exit', (code) => console.log('exit', code)).stdin.write('this');
}
