console.log('before the stream exists');
const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, `patched: ${text}`);
console.log('after', 1);
process.stdout.isTTY = true;
console.log(1);
process.stdout.isTTY = false;
console._stderr = process.stdout;
console.error('redirected');
