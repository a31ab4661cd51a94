const fs = require('node:fs');
const { once } = require('node:events');
const attempt = require('../fixtures/attempt');
require('./fixtures/sandbox');

(async () => {
  fs.mkdirSync('tree/inner', { recursive: true });
  const flat = fs.watch('tree', { ignore: '*.tmp' });
  fs.mkdirSync('tree/skipped.tmp');
  const fd = fs.openSync('tree/é', 'w');
  console.log(await once(flat, 'change'));
  fs.writeSync(fd, 'a');
  console.log(await once(flat, 'change'));
  flat.close();
  await once(flat, 'close');

  const deep = fs.watch('tree', { recursive: true });
  fs.mkdirSync('tree/inner/new');
  console.log(await once(deep, 'change'));
  fs.mkdirSync('tree/inner/new/newer');
  console.log(await once(deep, 'change'));
  deep.close();

  setImmediate(fs.unlinkSync, 'tree/é');
  for await (const change of fs.promises.watch('tree')) {
    console.log(change);
    break;
  }
  console.log(attempt(() => fs.watch('missing')));
  fs.watch('tree').unref();
})();
