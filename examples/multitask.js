// An HTTPS request, a file read and four hashes compete. Each prints its label and the milliseconds that it took.
//
//   gyre examples/multitask.js steps                        the read does not wait: files have a lane of their own
//   UV_THREADPOOL_SIZE=4 gyre examples/multitask.js steps   Node's pool: the hashes take every thread, and it waits
//   UV_THREADPOOL_SIZE=5 gyre examples/multitask.js steps   one thread is left for it
//
// With `steps` the read is four jobs (open, fstat, read, close), not one. With `localhost` the request connects by
// name, which adds a lookup job.
const { execFileSync } = require('node:child_process');
const { pbkdf2 } = require('node:crypto');
const fs = require('node:fs');
const https = require('node:https');

const NEW_CERTIFICATE = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=localhost
  -addext subjectAltName=DNS:localhost,IP:127.0.0.1`;

const flags = process.argv.slice(2);
const pem = execFileSync('openssl', NEW_CERTIFICATE.split(/\s+/), { stdio: 'pipe' });

async function readInSteps(path) {
  const file = await fs.promises.open(path);
  const { size } = await file.stat();
  await file.read(Buffer.alloc(size));
  await file.close();
}

const server = https.createServer({ cert: pem, key: pem }, (_, response) => response.end('hello'));

server.listen(0, '127.0.0.1', () => {
  const start = Date.now();
  const report = (label) => (error) => {
    if (error instanceof Error) throw error;
    console.log(`${label}: ${Date.now() - start}`);
  };

  const host = flags.includes('localhost') ? 'localhost' : '127.0.0.1';
  https.get({ host, family: 4, port: server.address().port, ca: pem, agent: false }, (response) => {
    response.resume().on('end', report('HTTPS'));
    server.close();
  });

  if (flags.includes('steps')) readInSteps(__filename).then(report('FS'));
  else fs.readFile(__filename, report('FS'));

  for (let i = 0; i < 4; i++) pbkdf2('a', 'b', 100000, 512, 'sha512', report('Hash'));
});
