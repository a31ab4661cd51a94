// The console goes through a replaced `write`, and stdout outlives `destroy`.
const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `[${text.trim()}]\n`);
console.log('patched');
process.stdout.write = write;
process.stdout.destroy();
setImmediate(() => console.log('still open'));
