// However many lines came just before, none is late for what the program does next, or for an endless loop.
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const LINES = 1234;
const burst = `for (let i = 0; i < ${LINES}; i++) (i % 500 === 499 ? console.error : console.log)('line', i);`;
const expected = Array.from({ length: LINES }, (_, i) => `line ${i}\n`).join('');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bursts-'));
const file = path.join(folder, 'output');

const sequels = {
  nothing: '',
  'a long line': `console.log('x'.repeat(10000)); console.log('end')`,
  'a direct write': `fs.writeSync(1, 'direct')`,
  'the stream': `process.stdout.write('stream')`,
  'a child': `child_process.execSync('printf child', { stdio: 'inherit' })`,
  'its own size': `console.log(fs.fstatSync(1).size)`,
  'an exit': 'process.exit(3)',
  'a kill': `process.kill(pid, 'SIGKILL')`,
};
const prelude = `const fs = require('fs'), child_process = require('child_process'), { pid } = process;`;
for (const [name, sequel] of Object.entries(sequels)) {
  const fd = fs.openSync(file, 'w');
  spawnSync(process.execPath, ['-e', prelude + burst + sequel], { stdio: ['ignore', fd, fd] });
  fs.closeSync(fd);
  const output = fs.readFileSync(file, 'utf8');
  console.log(name, output.startsWith(expected), JSON.stringify(output.slice(expected.length).slice(-8)));
}

const fd = fs.openSync(file, 'w');
const spinner = spawn(process.execPath, ['-e', `${burst} for (;;);`], { stdio: ['ignore', fd, fd] });
const watch = setInterval(() => {
  if (fs.readFileSync(file, 'utf8') !== expected) return;
  console.log('an endless loop', true);
  clearInterval(watch);
  spinner.kill();
  fs.rmSync(folder, { recursive: true });
}, 10);
