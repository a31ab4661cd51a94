// A page fetches over HTTPS only from a server whose chain, name and dates are good.
// The answer is the right one: a browser would need its own store of roots changed.
const { execFile } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const https = require('node:https');
const { promisify } = require('node:util');
const { cert, key } = require('../tls/fixtures');

const SERVERS = {
  good: ['leaf', 'leaf'],
  expired: ['expired', 'leaf'],
  'self-signed': ['self', 'self'],
  'wrong name': ['leaf', 'leaf', '127.0.0.2'],
};

(async () => {
  const urls = {};
  for (const [name, [certName, keyName, host = 'localhost']] of Object.entries(SERVERS)) {
    const server = https.createServer({ cert: cert(certName), key: key(keyName) }, (_, response) =>
      response.setHeader('Access-Control-Allow-Origin', '*').end('hello'),
    );
    await once(server.listen(0, host).unref(), 'listening');
    urls[name] = `https://${host}:${server.address().port}/`;
  }
  const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-`);
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(
    `${folder}/page.mjs`,
    `for (const [name, url] of ${JSON.stringify(Object.entries(urls))})
      console.log(name, await fetch(url).then((response) => response.text(), (error) => error.name));`,
  );
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: `${__dirname}/../tls/fixtures/root.crt` };
  process.stdout.write(
    (await promisify(execFile)(process.execPath, ['--browser', `${folder}/page.mjs`], { env })).stdout,
  );
})();
