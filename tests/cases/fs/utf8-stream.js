const fs = require('node:fs');
const { once } = require('node:events');
require('./fixtures/sandbox');

(async () => {
  const log = new fs.Utf8Stream({ dest: 'logs/first', mkdir: true, minLength: 10 });
  await once(log, 'ready');
  log.write('é');
  console.log(JSON.stringify(fs.readFileSync('logs/first', 'utf8')));
  await new Promise((resolve) => log.flush(resolve));
  log.reopen('logs/second');
  await once(log, 'ready');
  log.write('later');
  log.end();
  await once(log, 'close');
  console.log(fs.readFileSync('logs/first', 'utf8'), fs.readFileSync(log.file, 'utf8'));

  const bounded = new fs.Utf8Stream({ dest: 'bounded', sync: true, minLength: 8, maxLength: 4 });
  bounded.on('drop', (text) => console.log('dropped', text));
  bounded.write('abc');
  bounded.write('de');
  bounded.flushSync();
  console.log(fs.readFileSync('bounded', 'utf8'));
})();
