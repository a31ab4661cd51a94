const fs = require('node:fs');
const attempt = require('../fixtures/attempt');
require('./fixtures/sandbox');

fs.writeFile('file', 'a', (...written) => {
  fs.readFile('file', (...read) => {
    fs.unlink('missing', (...failed) => {
      fs.exists('file', (...found) => console.log(written, read, failed.length, { ...failed[0] }, found));
    });
  });
});
console.log(attempt(() => fs.stat('file')));
console.log(attempt(() => fs.stat(1, () => {})));
