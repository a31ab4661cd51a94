// Which key exchange a server picks from those that a client lists.
const { once } = require('node:events');
const tls = require('node:tls');
const { identity } = require('./fixtures');

async function agree(serverOptions, maxVersion, ecdhCurve) {
  const server = tls.createServer({ ...identity, ...serverOptions }, (socket) => socket.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const client = tls.connect({ port, host: '127.0.0.1', rejectUnauthorized: false, ecdhCurve, maxVersion });
  await once(client, 'secureConnect');
  console.log(JSON.stringify(serverOptions), maxVersion, ecdhCurve, client.getEphemeralKeyInfo().name);
  await once(client.resume(), 'close');
  server.close();
}

async function main() {
  for (const options of [{}, { ecdhCurve: 'X25519:P-256:P-384' }, { honorCipherOrder: false }]) {
    for (const version of ['TLSv1.3', 'TLSv1.2']) {
      for (const curves of ['P-384:P-256:X25519', 'P-256:X25519', 'P-384:P-256', 'X25519:X25519MLKEM768:P-256']) {
        await agree(options, version, curves);
      }
    }
  }
}
main();
