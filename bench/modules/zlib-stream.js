// Pipes a large file through gzip and back.
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const zlib = require('node:zlib');
const { logText, scaled, scratchFolder } = require('../support');
const folder = scratchFolder();
fs.writeFileSync(`${folder}/in`, logText(scaled(24 << 20)));
const steps = [
  fs.createReadStream(`${folder}/in`),
  zlib.createGzip(),
  zlib.createGunzip(),
  fs.createWriteStream(`${folder}/out`),
];
pipeline(steps).then(() => console.log(fs.statSync(`${folder}/out`).size));
