// An image from another origin taints what it is drawn on, unless CORS allowed it. The page's output is Chromium's.
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const os = require('node:os');

const server = http.createServer((request, response) => {
  if (request.url === '/open') response.setHeader('access-control-allow-origin', '*');
  response.end(fs.readFileSync(`${__dirname}/assets/halves.png`));
});
server.listen(0, '127.0.0.1', () => {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/taint-`);
  fs.copyFileSync(`${__dirname}/fixtures/taint.html`, `${folder}/page.html`);
  fs.writeFileSync(`${folder}/origin.txt`, `http://127.0.0.1:${server.address().port}`);
  execFile(process.execPath, [`${folder}/page.html`], (_, output) => {
    process.stdout.write(output);
    fs.rmSync(folder, { recursive: true });
    server.close();
  });
});
