const first = Buffer.from('first');
const second = Buffer.from('second');
try {
  first.buffer.transfer();
} catch {
  console.log('refused');
}
console.log(`${first} ${second}`);
