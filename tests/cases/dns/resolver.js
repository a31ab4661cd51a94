// Every record type and every kind of failure, from a name server on loopback.
const { spawn } = require('node:child_process');
const dns = require('node:dns');

const server = spawn('python3', [`${__dirname}/fixtures/server.py`], { stdio: ['pipe', 'pipe', 'inherit'] });
const outcome = (promise) => promise.catch((error) => `${error.code}: ${error.message}`);

server.stdout.once('data', async (port) => {
  const servers = [`127.0.0.1:${Number(port)}`];
  const resolver = new dns.promises.Resolver();
  resolver.setServers(servers);
  for (const type of ['A', 'AAAA', 'CAA', 'CNAME', 'MX', 'NAPTR', 'NS', 'PTR', 'SOA', 'SRV', 'TLSA', 'TXT', 'ANY']) {
    console.log(type, await outcome(resolver.resolve('name.test', type)));
  }
  console.log(await resolver.resolve4('name.test', { ttl: true }));
  console.log(await resolver.reverse('192.0.2.1'), await resolver.reverse('2001:db8::1'));
  for (const label of ['long', 'missing', 'empty', 'failing', 'refusing', 'a.']) {
    console.log(label, await outcome(resolver.resolve4(`${label}.test`)));
  }

  const cancelled = outcome(resolver.resolve4('silent.test'));
  resolver.cancel();
  console.log(await cancelled);
  const hasty = new dns.promises.Resolver({ timeout: 20, tries: 1 });
  hasty.setServers(servers);
  console.log(await outcome(hasty.resolve4('silent.test')));

  dns.setServers(servers);
  dns.resolveMx('name.test', (error, records) => {
    console.log(error, records);
    server.stdin.end();
    resolver.setServers(['192.0.2.1:53', '[::1]:5353', '0::1']);
    console.log(resolver.getServers());
  });
});
