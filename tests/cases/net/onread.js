// With `onread`, input fills the program's own buffer, and returning false pauses it.
const { pair } = require('./fixtures');

const buffer = Buffer.alloc(4);
let client;

function callback(count, filled) {
  console.log(filled === buffer, filled.toString('latin1', 0, count));
  setTimeout(() => {
    console.log('resume');
    client.resume();
  }, 2);
  return false;
}

pair({}, { onread: { buffer, callback } }).then(([near, far]) => {
  client = near.on('end', () => console.log('end'));
  far.end('abcdefghij');
});
