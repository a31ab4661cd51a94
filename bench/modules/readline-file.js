// Counts the lines of a log.
const fs = require('node:fs');
const readline = require('node:readline');
const { logText, scaled, scratchFolder } = require('../support');
const file = `${scratchFolder()}/log`;
fs.writeFileSync(file, logText(scaled(48 << 20)));
let lines = 0;
readline
  .createInterface({ input: fs.createReadStream(file) })
  .on('line', () => lines++)
  .on('close', () => console.log(lines));
