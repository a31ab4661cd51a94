// fetch speaks TLS to a server whose root is in NODE_EXTRA_CA_CERTS.
const { execFile } = require('node:child_process');
const https = require('node:https');
const path = require('node:path');
const { listen, readText } = require('../http/fixtures/exchange');
const { identity } = require('../tls/fixtures');

const client = `(async () => {
  for (const body of ['a', 'b'.repeat(200000)]) console.log(await (await fetch(process.argv[1], { method: 'POST', body })).text());
})()`;

const server = https.createServer(identity, async (req, res) => {
  res.end(`${req.headers['accept-encoding']}; ${req.socket.alpnProtocol}; ${(await readText(req)).length}`);
});
listen(server).then(({ port }) => {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: path.join(__dirname, '../tls/fixtures/root.crt') };
  execFile(process.execPath, ['-e', client, `https://127.0.0.1:${port}/`], { env }, (error, stdout) => {
    console.log(error, stdout);
    server.close();
  });
});
