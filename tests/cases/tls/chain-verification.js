// A server's chain, dates and purpose are checked, and each fault has OpenSSL's code.
const { cert, key, meet } = require('./fixtures');

function withBrokenSignature(pem) {
  const der = Buffer.from(pem.replace(/-.*-/g, ''), 'base64');
  der[der.length - 1] ^= 1;
  return `-----BEGIN CERTIFICATE-----\n${der.toString('base64').replace(/.{64}(?!$)/g, '$&\n')}\n-----END CERTIFICATE-----\n`;
}

const self = { cert: cert('self'), key: key('self') };
const cases = {
  'issued by the root': [{}, {}],
  'unknown root': [{}, { ca: undefined }],
  'empty list of roots': [{}, { ca: [] }],
  'unknown root, sent along': [{ cert: cert('leaf', 'root') }, { ca: cert('self') }],
  'through an intermediate': [{ cert: cert('chained', 'middle') }, {}],
  'intermediate missing': [{ cert: cert('chained') }, {}],
  'intermediate added from the ca of the server': [{ cert: cert('chained'), ca: cert('middle') }, {}],
  'intermediate known to the client': [{ cert: cert('chained') }, { ca: [cert('middle'), cert('root')] }],
  'intermediate of an unknown root': [{ cert: cert('chained', 'middle') }, { ca: cert('self') }],
  'only the intermediate trusted': [{ cert: cert('chained') }, { ca: cert('middle') }],
  'partial chain allowed': [{ cert: cert('chained') }, { ca: cert('middle'), allowPartialTrustChain: true }],
  'self-signed': [self, {}],
  'self-signed authority with only a common name, trusted': [self, { ca: self.cert }],
  'roots saved with a BOM and CRLF': [{}, { ca: `\ufeff${cert('root').replaceAll('\n', '\r\n')}` }],
  'version 1': [{ cert: cert('version1') }, {}],
  'version 1 over TLS 1.2': [{ cert: cert('version1') }, { maxVersion: 'TLSv1.2' }],
  'version 1, altered': [{ cert: withBrokenSignature(cert('version1')) }, {}],
  altered: [{ cert: withBrokenSignature(cert('leaf')) }, {}],
  expired: [{ cert: cert('expired') }, {}],
  'not yet valid': [{ cert: cert('future') }, {}],
  'meant for clients': [{ cert: cert('client-only') }, {}],
  'issued by a leaf': [{ cert: cert('under-leaf', 'rsa') }, {}],
  'inside a name constraint': [{ cert: cert('inside-limit', 'limited') }, { servername: 'a.example.test' }],
  'outside a name constraint': [{ cert: cert('outside-limit', 'limited') }, {}],
  'common name outside a name constraint': [
    { cert: cert('outside-limit-version1', 'limited') },
    { servername: 'elsewhere.test' },
  ],
  'another name': [{}, { servername: 'other.test' }],
  'by address': [{}, { servername: undefined }],
  unchecked: [self, { rejectUnauthorized: false }],
};

(async () => {
  for (const [name, [server, client]] of Object.entries(cases)) {
    const seen = await meet(server, client, (socket) => `authorized ${socket.authorized} ${socket.authorizationError}`);
    console.log(`${name}: ${seen.client}`);
  }
})();
