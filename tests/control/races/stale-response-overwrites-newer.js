// A search box shows whichever response arrives last, so a slow older response replaces the newer one.
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');
const path = require('node:path');

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
function fail(message) {
  console.error(`FAIL: ${message}`);
  process.exit(1);
}

const words = path.join(root, 'words.txt');
fs.writeFileSync(words, 'car cart cat dog');

const server = http.createServer((req, res) => {
  fs.readFile(words, 'utf8', (error, text) => {
    if (error) throw error;
    res.end(
      text
        .split(' ')
        .filter((word) => word.startsWith(req.url.slice(1)))
        .join(),
    );
  });
});

const box = { query: '', shown: '' };
function type(query) {
  box.query = query;
  return new Promise((resolve) => {
    http.get({ host: '127.0.0.1', port: server.address().port, path: `/${query}`, agent: false }, (res) => {
      let body = '';
      res
        .on('data', (chunk) => {
          body += chunk;
        })
        .on('end', () => {
          box.shown = body;
          resolve();
        });
    });
  });
}

server.listen(0, '127.0.0.1', async () => {
  const first = type('ca');
  await new Promise((resolve) => setTimeout(resolve, 100));
  await Promise.all([first, type('cat')]);
  server.close();
  if (box.shown !== 'cat') return fail(`the query "${box.query}" shows "${box.shown}"`);
  console.log('ok');
});
