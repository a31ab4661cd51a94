// A burst of writes to a standard output that is a file keeps its order, is there when looked for, and can fail.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');

const LINES = 3000;

const roles = {
  mixed() {
    for (let i = 0; i < LINES; i++) {
      if (i % 700 === 0) fs.writeSync(1, `${i}\n`);
      else if (i % 5 === 0) console.log(i);
      else process.stdout.write(`${i}\n`, i % 900 === 1 ? () => {} : undefined);
    }
    const lines = fs.readFileSync('out', 'utf8').trimEnd().split('\n');
    console.error(
      lines.length,
      lines.every((line, i) => line === `${i}`),
    );
  },
  overflowing() {
    process.stdout.once('error', (error) => console.error(error.code, error.syscall));
    for (let i = 0; i < 200; i++) process.stdout.write('twelve bytes');
  },
  quiet() {
    process.stdout.write('');
    for (let i = 0; i < 200; i++) console.log('eleven more');
    setImmediate(() => console.error('went on'));
  },
};

if (process.argv[2]) roles[process.argv[2]]();
else {
  const cwd = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-`);
  for (const role of Object.keys(roles)) {
    // A block is 512 bytes, so the limit is met well into the burst.
    const script = `${role === 'mixed' ? '' : 'trap "" XFSZ; ulimit -f 4;'} "$@" > out`;
    const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, __filename, role], { cwd });
    console.log(role, status, `${stderr}`.trim());
  }
  fs.rmSync(cwd, { recursive: true });
}
