// An agent reuses, limits and discards sockets, and each request keeps its own async context.
const http = require('node:http');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const { setImmediate: turn } = require('node:timers/promises');
const { call, listen } = require('./fixtures/exchange');

const peers = [];
const server = http.createServer((req, res) => {
  if (!peers.includes(req.socket)) peers.push(req.socket);
  if (req.url === '/brief') res.setHeader('Keep-Alive', 'timeout=1');
  res.end(`${peers.indexOf(req.socket)}`);
});
const sizes = (agent) =>
  [agent.sockets, agent.freeSockets, agent.requests].map((table) => Object.values(table).flat().length);

listen(server).then(async (target) => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 2, maxFreeSockets: 1 });
  console.log(agent.getName({ host: 'h', port: 1, localAddress: 'l', family: 4 }), agent.getName());
  const burst = [1, 2, 3, 4].map(() => call({ ...target, agent }));
  console.log('in flight', sizes(agent));
  await Promise.all(burst);
  while (sizes(agent)[0] > 0) await turn();
  console.log('afterwards', sizes(agent), peers.length);

  const storage = new AsyncLocalStorage();
  agent.maxSockets = 1;
  const observe = (name) =>
    new Promise((resolve) => {
      const request = storage.run(name, () =>
        http.get({ ...target, agent }, (res) =>
          res.resume().on('end', () => resolve([storage.getStore(), request.reusedSocket])),
        ),
      );
    });
  console.log(await Promise.all([observe('reused'), observe('queued')]));

  await turn();
  const [[idle]] = Object.values(agent.freeSockets);
  peers.find((peer) => peer.remotePort === idle.localPort).write('unasked');
  await once(idle.ref(), 'close');
  console.log('after unasked bytes', sizes(agent));
  await call({ ...target, agent, path: '/brief' });
  await turn();
  console.log('kept despite a brief hint', sizes(agent)[1]);
  server.close();
});
