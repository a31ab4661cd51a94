// A large stream passes whole between named pipes, which the kernel treats unlike anonymous ones.
const fs = require('node:fs');

if (process.argv[2]) process.stdin.pipe(process.stdout);
else {
  const cwd = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-`);
  const script = 'mkfifo a b; seq 200000 > a & "$@" < a > b & cksum < b; seq 200000 | cksum';
  const args = ['-c', script, 'sh', process.execPath, __filename, 'child'];
  require('node:child_process').execFileSync('sh', args, { cwd, stdio: 'inherit' });
  fs.rmSync(cwd, { recursive: true });
}
