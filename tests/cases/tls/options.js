// Bad options are refused at once.
const tls = require('node:tls');
const { cert, key } = require('./fixtures');

function attempt(action) {
  try {
    action();
    console.log('accepted');
  } catch (error) {
    console.log(error.name, error.code);
  }
}

for (const options of [
  { cert: 'x' },
  { key: 'x' },
  { key: true },
  { ca: [1] },
  { cert: cert('leaf'), key: key('self') },
  { cert: `\ufeff${cert('leaf')}`, key: [{ pem: key('leaf') }] },
  { key: key('leaf-encrypted'), passphrase: 'wrong' },
  { ciphers: 'x' },
  { ecdhCurve: 'x' },
  { minVersion: 'x' },
  { secureProtocol: 'x' },
  { secureProtocol: 'TLSv1_2_method', minVersion: 'TLSv1.2' },
]) {
  attempt(() => tls.createSecureContext(options));
}
attempt(() => tls.connect({ port: 1, servername: '127.0.0.1' }));
attempt(() => tls.createServer({ ALPNCallback() {}, ALPNProtocols: ['a'] }));
attempt(() => tls.createServer({ ALPNProtocols: ['a'.repeat(256)] }));
attempt(() => tls.createServer().addContext());
attempt(() => tls.getCACertificates('x'));
