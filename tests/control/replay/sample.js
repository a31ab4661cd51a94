// The program of sample.v1.json, which names its lines: do not move them.
const fs = require('node:fs');

let hasStat = false;
fs.stat(__filename, () => (hasStat = true));
setTimeout(() => {
  console.log(hasStat, new Date().toISOString().slice(0, 22), Math.random());
  process.exitCode = hasStat ? 0 : 3;
}, 50);
