// The standard streams work on pipes, sockets and files, and keep their order with the console.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');

if (process.argv[2]) {
  console.log('console first');
  process.stdout.write(`${process.stdin.constructor.name} ${process.stdout.isTTY} ${process.stdout.fd}\n`);
  console.log('console again');
  process.stdin.on('end', () => console.log('after the end')).pipe(process.stdout);
} else {
  const cwd = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-`);
  fs.writeFileSync(`${cwd}/in`, 'from a file\n');
  for (const script of ['"$@"', 'echo from a pipe | "$@" | cat', '"$@" < in > out; cat out', '"$@" < /dev/null']) {
    const options = { cwd, input: script === '"$@"' ? 'from a socket\n' : undefined, encoding: 'utf8' };
    console.log(execFileSync('sh', ['-c', script, 'sh', process.execPath, __filename, 'child'], options));
  }
  fs.rmSync(cwd, { recursive: true });
}
