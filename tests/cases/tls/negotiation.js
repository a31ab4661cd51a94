// Versions, ciphers, groups and ALPN are agreed on, or both sides learn why not.
const { cert, key, meet } = require('./fixtures');

const look = (socket) => [socket.getProtocol(), ...Object.values(socket.getCipher()), socket.alpnProtocol].join(' ');
const rsa = { cert: cert('rsa'), key: key('rsa') };
const old = { maxVersion: 'TLSv1.2' };
const cases = {
  defaults: [{}, {}],
  'TLS 1.2': [{}, old],
  'TLS 1.2 with RSA': [rsa, old],
  'by secureProtocol': [{}, { secureProtocol: 'TLSv1_2_method' }],
  'no shared version': [{ minVersion: 'TLSv1.3' }, old],
  'one TLS 1.3 suite': [{}, { ciphers: 'TLS_AES_128_GCM_SHA256' }],
  'one TLS 1.2 suite': [{}, { ...old, ciphers: 'ECDHE-ECDSA-CHACHA20-POLY1305' }],
  'suites by keyword': [{}, { ...old, ciphers: 'ECDHE+AESGCM:!AES128' }],
  'no shared suite': [{ ciphers: 'TLS_AES_256_GCM_SHA384' }, { ciphers: 'TLS_AES_128_GCM_SHA256' }],
  'one group': [{ ecdhCurve: 'secp384r1' }, {}],
  'no shared group': [{ ecdhCurve: 'P-384' }, { ecdhCurve: 'X25519' }],
  'two identities': [
    { cert: [cert('leaf'), rsa.cert], key: [rsa.key, key('leaf')] },
    { ...old, ciphers: 'ECDHE-RSA-AES256-GCM-SHA384' },
  ],
  'ALPN in the order of the server': [{ ALPNProtocols: ['b', 'a'] }, { ALPNProtocols: ['a', 'b'] }],
  'ALPN as bytes': [{ ALPNProtocols: Buffer.from('\x02h2') }, { ALPNProtocols: ['h2'] }],
  'ALPN on one side': [{ ALPNProtocols: ['a'] }, {}],
  'no shared ALPN': [{ ALPNProtocols: ['a'] }, { ALPNProtocols: ['b'] }],
  'ALPN by callback': [{ ALPNCallback: ({ protocols }) => protocols[1] }, { ALPNProtocols: ['a', 'b'] }],
  'ALPN refused by callback': [{ ALPNCallback: () => undefined }, { ALPNProtocols: ['a'] }],
  'client certificate missing': [{ requestCert: true }, {}],
};

(async () => {
  for (const [name, [server, client]] of Object.entries(cases)) {
    const seen = await meet(server, client, look);
    console.log(`${name}: ${seen.client}${seen.server === seen.client ? '' : ` | ${seen.server}`}`);
  }
})();
