// Host names are matched against alternative names, and against the common name only when there are none.
const tls = require('node:tls');
const { meet } = require('./fixtures');

for (const [host, subjectaltname, CN] of [
  ['a.test', 'DNS:A.test.'],
  ['a.b.test', 'DNS:*.b.test'],
  ['a.a.b.test', 'DNS:*.b.test'],
  ['b.test', 'DNS:*.b.test'],
  ['a.test', 'DNS:*.test'],
  ['api-1.b.test', 'DNS:api-*.b.test'],
  ['aa.b.test', 'DNS:aa*a.b.test'],
  ['a.b.test', 'DNS:a.*.test'],
  ['xn--a.b.test', 'DNS:xn--*.b.test'],
  ['a.test', 'DNS:b.test', 'a.test'],
  ['a.test', 'IP Address:127.0.0.1', ['b.test', 'a.test']],
  ['a.test', undefined, 'b.test'],
  ['a.test', undefined, undefined],
  ['a.test', 'DNS:"b.test, DNS:a.test", DNS:c.test'],
  ['127.0.0.1', 'DNS:127.0.0.1', '127.0.0.1'],
  ['127.0.0.1', 'DNS:a.test, IP Address:127.0.0.1'],
]) {
  console.log(host, '|', tls.checkServerIdentity(host, { subject: { CN }, subjectaltname })?.reason ?? 'matches');
}

const checkServerIdentity = (host, cert) => Object.assign(new Error(), { code: `${host} is not ${cert.subject.CN}` });
meet({}, { checkServerIdentity }).then((seen) => console.log(seen.client));
