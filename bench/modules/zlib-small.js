// Compresses and expands short responses, by turns through the sync and callback forms.
const zlib = require('node:zlib');
const { logText, scaled } = require('../support');
const body = logText(2000);
let bytes = 0;
(function next(left) {
  if (left === 0) return console.log(bytes);
  zlib.gunzip(zlib.gzipSync(body), (_, plain) => {
    bytes += plain.length;
    next(left - 1);
  });
})(scaled(4000));
