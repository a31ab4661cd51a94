// Each address of a name is tried in turn, and all the failures are reported together.
const { once } = require('node:events');
const net = require('node:net');
const { listen } = require('./fixtures');

function connect(port, addresses, options) {
  function lookup(_host, { all }, callback) {
    const entries = addresses.map((address) => ({ address, family: 4 }));
    setImmediate(() => (all ? callback(null, entries) : callback(null, addresses[0], 4)));
  }
  const socket = net.connect({ host: 'name.test', port, lookup, ...options });
  for (const event of ['connectionAttempt', 'connectionAttemptFailed']) {
    socket.on(event, (address) => console.log(event, address));
  }
  return socket.on('lookup', (_error, address, family, host) => console.log('lookup', address, family, host));
}

(async () => {
  const { server, target } = await listen({}, (socket) => socket.end());
  const socket = connect(target.port, ['127.0.0.2', '127.0.0.2', '127.0.0.1']).resume();
  await once(socket, 'connect');
  console.log(socket.remoteAddress, socket.autoSelectFamilyAttemptedAddresses.length);

  const [all] = await once(connect(target.port, ['127.0.0.2', '127.0.0.3']), 'error');
  console.log(all.name, all.code, all.errors.length);
  const [one] = await once(connect(target.port, ['127.0.0.2', '127.0.0.1'], { autoSelectFamily: false }), 'error');
  console.log(one.name, one.code, one.address);
  console.log((await once(connect(target.port, ['nonsense']), 'error'))[0].code);

  const local = net.connect({ ...target, localAddress: '127.0.0.5' }).resume();
  console.log((await once(server, 'connection'))[0].remoteAddress);
  await once(local, 'close');
  await once(local.connect(target.port, 'localhost').resume(), 'connect');
  console.log('connected again', local.remoteAddress, local.remoteFamily, local.readyState);
  server.close();
})();
