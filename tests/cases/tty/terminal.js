// On a terminal: lines, raw keys, a change of size, and settings restored at exit.
const { once } = require('node:events');

async function converse({ stdin, stdout }) {
  console.log(`${stdin.isTTY} ${stdout.isTTY} ${require('node:tty').isatty(2)} ${stdout.getWindowSize()}\nline?`);
  console.log(JSON.stringify(`${await once(stdin, 'data')}`));
  console.log(`raw ${stdin.setRawMode(true).isRaw}\nkey?`);
  console.log(JSON.stringify(`${await once(stdin, 'data')}`));
  console.log('size?');
  await once(stdout, 'resize');
  console.log(`${stdout.columns} ${stdout.rows}`);
  process.exit();
}

if (process.argv[2]) converse(process);
else {
  const args = [`${__dirname}/fixtures/terminal.py`, process.execPath, __filename, 'child'];
  require('node:child_process').execFileSync('python3', args, { stdio: 'inherit' });
}
