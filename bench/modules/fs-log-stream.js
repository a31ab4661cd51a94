// Writes many short lines to a file stream, minding back-pressure, and streams them back.
const fs = require('node:fs');
const { scaled, scratchFolder } = require('../support');
const file = `${scratchFolder()}/log`;
const log = fs.createWriteStream(file);
let left = scaled(600000);
(function fill() {
  while (left-- > 0) if (!log.write(`request ${left} served in ${left % 97} ms\n`)) return log.once('drain', fill);
  let length = 0;
  log.end(() =>
    fs
      .createReadStream(file, 'utf8')
      .on('data', (text) => (length += text.length))
      .on('end', () => console.log(length)),
  );
})();
