// A server's identity comes from a PFX file, and a client holds its certificate against revocation lists.
const { once } = require('node:events');
const fs = require('node:fs');
const tls = require('node:tls');

const read = (name) => fs.readFileSync(`${__dirname}/fixtures/revocation/${name}`);

async function meet(pfx, crl) {
  const server = tls
    .createServer({ pfx: read(pfx), passphrase: 'sésame' }, (socket) => socket.end())
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const options = { host: '127.0.0.1', servername: 'localhost', ca: read('authority.pem'), crl: crl && read(crl) };
  const client = tls.connect(server.address().port, options).resume();
  const labels = [];
  client.on('keylog', (line) => labels.push(`${line}`.split(' ')[0]));
  try {
    await once(client, 'secureConnect');
    console.log(pfx, crl, client.getPeerX509Certificate().subject, labels.sort().join());
  } catch (error) {
    console.log(pfx, crl, error.code);
  }
  server.close();
}

async function main() {
  await meet('aes.pfx');
  await meet('des.pfx', 'empty.crl');
  await meet('aes.pfx', 'revoked.crl');
  for (const options of [{ pfx: read('aes.pfx'), passphrase: 'wrong' }, { crl: 'no list' }]) {
    try {
      tls.createSecureContext(options);
    } catch (error) {
      console.log(error.message);
    }
  }
}
main();
