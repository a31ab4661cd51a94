// maxConnections drops, pauseOnConnect holds back, and an unreferenced server lets the process end.
const { once } = require('node:events');
const net = require('node:net');
const { listen } = require('./fixtures');

(async () => {
  const { server, target } = await listen({ pauseOnConnect: true });
  server.maxConnections = 1;
  net.connect(target).end('held');
  const [peer] = await once(server, 'connection');
  net.connect(target).resume();
  console.log(Object.keys((await once(server, 'drop'))[0]).join(' '));
  server.getConnections((_error, count) => console.log('connections', count));
  console.log(peer.isPaused(), peer.bytesRead);
  console.log(`${await once(peer.resume(), 'data')}`);
  server.unref();
})();
