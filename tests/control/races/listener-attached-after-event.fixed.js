// The listener for a child process is attached before anything is awaited.
const childProcess = require('node:child_process');
const events = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
function fail(message) {
  console.error(`FAIL: ${message}`);
  process.exit(1);
}

const manifest = path.join(root, 'manifest.json');
fs.writeFileSync(manifest, '{"name":"bundle"}');

async function build() {
  const compiler = childProcess.spawn(process.execPath, [__filename, 'compile'], { stdio: 'ignore' });
  const closed = events.once(compiler, 'close');
  const { name } = JSON.parse(await fs.promises.readFile(manifest, 'utf8'));
  const [code] = await closed;
  return `${name} built with code ${code}`;
}

if (process.argv[2] !== 'compile') {
  let result;
  build().then((text) => {
    result = text;
  });
  process.once('beforeExit', () => {
    if (!result) return fail('the build is waiting for an event that has already happened');
    console.log('ok');
  });
}
