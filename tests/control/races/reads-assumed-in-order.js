// Settings are merged as their files arrive, so slow defaults overwrite the overrides.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
function fail(message) {
  console.error(`FAIL: ${message}`);
  process.exit(1);
}

fs.writeFileSync(path.join(root, 'defaults.json'), '{"port":80,"debug":false}');
const nested = path.join(root, 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h');
fs.mkdirSync(nested, { recursive: true });
fs.writeFileSync(path.join(root, 'local.json'), '{"port":8080}');

function findUp(dir, name, done) {
  const file = path.join(dir, name);
  fs.access(file, (missing) => (missing ? findUp(path.dirname(dir), name, done) : done(file)));
}

function loadSettings(done) {
  const layers = [];
  let pending = 2;
  const read = (file) =>
    fs.readFile(file, 'utf8', (error, text) => {
      if (error) throw error;
      layers.push(JSON.parse(text));
      if (--pending === 0) done(Object.assign({}, ...layers));
    });
  read(path.join(root, 'defaults.json'));
  findUp(nested, 'local.json', (file) => read(file));
}

loadSettings((settings) => {
  if (settings.port !== 8080) return fail(`port is ${settings.port}, the override was lost`);
  console.log('ok');
});
