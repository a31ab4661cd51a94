const fs = require('node:fs');
require('./fixtures/sandbox');

const steps = [() => fs.renameSync('ready', 'file'), () => fs.unlinkSync('file'), () => fs.unwatchFile('file')];
fs.writeFileSync('ready', 'text');
fs.watchFile('file', { interval: 5 }, (current, previous) => {
  console.log(current.size, previous.size);
  steps.shift()();
}).on('stop', () => console.log('stop'));
