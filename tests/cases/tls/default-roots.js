// NODE_EXTRA_CA_CERTS and setDefaultCACertificates change whom a connection without `ca` believes.
const { spawnSync } = require('node:child_process');
const tls = require('node:tls');
const { cert, meet } = require('./fixtures');

const tryDefault = async () => (await meet({}, { ca: undefined })).client;

(async () => {
  if (process.argv[2]) return console.log(await tryDefault(), tls.getCACertificates('extra').length);
  for (const file of ['root.crt', 'missing.crt']) {
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: `${__dirname}/fixtures/${file}` };
    const { stdout, stderr } = spawnSync(process.execPath, [__filename, 'child'], { env, encoding: 'utf8' });
    console.log(file, stdout.trim(), stderr.includes('Ignoring extra certs'));
  }
  tls.setDefaultCACertificates([cert('root')]);
  console.log(await tryDefault(), tls.getCACertificates().length);
})();
