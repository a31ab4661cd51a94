// lookup and lookupService, in both forms.
const dns = require('node:dns');
const { promisify } = require('node:util');

dns.lookup('::1', (...answer) => console.log('a literal is a tick', answer));
setImmediate(async () => {
  console.log(await dns.promises.lookup('localhost', 4));
  console.log(await promisify(dns.lookup)('127.0.0.1', { all: true }));
  console.log((await dns.promises.lookup('localhost', { all: true, order: 'ipv4first' }))[0]);
  console.log(Object.keys(await dns.promises.lookupService('127.0.0.1', 22)));
  const { code, syscall, hostname } = await dns.promises.lookup('a..b').catch((error) => error);
  console.log(code, syscall, hostname);
});

const ignore = () => {};
for (const action of [
  () => dns.lookup('', ignore),
  () => dns.lookup('a', 5, ignore),
  () => dns.lookup('a', { hints: 1 }, ignore),
  () => dns.lookup('a'),
  () => dns.lookupService('a', 1, ignore),
  () => dns.resolve('a', 'x', ignore),
  () => dns.reverse('x', ignore),
  () => dns.setServers(['x']),
  () => new dns.Resolver({ tries: 0 }),
]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
