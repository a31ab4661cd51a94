// The loop ends when nothing referenced is left, and `beforeExit` adds nothing.
setTimeout(() => console.log('never: this timer does not hold the loop'), 3_600_000).unref();
new Promise(() => {}).then(() => console.log('never: nor does a promise'));

process.once('beforeExit', () => {
  console.log('the loop has run dry');
  setImmediate(() => console.log('so it turns once more'));
});
process.on('exit', (status) => console.log('exit with status', status));
