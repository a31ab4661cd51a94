// A full disk gives an error by every way of writing, and the program goes on.
const fs = require('node:fs');
const { once } = require('node:events');
const { promisify } = require('node:util');
const { run } = require('./fixtures/child.js');

const FULL = '/dev/full';
const fd = fs.openSync(FULL, 'w');
const WRITERS = {
  writeFileSync: () => fs.writeFileSync(FULL, 'a'),
  appendFileSync: () => fs.appendFileSync(FULL, Buffer.from('a')),
  writeSync: () => fs.writeSync(fd, 'a'),
  writevSync: () => fs.writevSync(fd, [Buffer.from('a'), Buffer.from('b')]),
  write: () => promisify(fs.write)(fd, 'a'),
  writeFile: () => promisify(fs.writeFile)(FULL, 'a'),
  'promises.writeFile': () => fs.promises.writeFile(FULL, 'a'),
  createWriteStream: () => once(fs.createWriteStream(FULL).end('a'), 'finish'),
};

(async () => {
  for (const [name, write] of Object.entries(WRITERS)) {
    try {
      await write();
      console.log(name, 'succeeded');
    } catch (error) {
      console.log(name, error.code, error.syscall);
    }
  }
  for (const source of [
    "console.log('a')",
    "process.stdout.write('a')",
    "process.stdout.on('error', (error) => console.error(error.code)).write('a')",
  ]) {
    const { status, stderr } = run(['-e', source], { line: `exec "$@" >${FULL}` });
    console.log(source, status, stderr.includes('ENOSPC'));
  }
  const grow = "try { fs.writeFileSync('a', Buffer.alloc(9000)); } catch (error) { console.log(error.code); }";
  console.log('past the limit on size:', run(['-e', grow], { line: 'ulimit -f 1; exec "$@"' }).stdout.trim());
})();
