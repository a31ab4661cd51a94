// Resets, late writes, refused connections and busy ports have Node's errors.
const { once } = require('node:events');
const net = require('node:net');
const { listen, pair } = require('./fixtures');

const show = (label, { code, syscall, message }) => console.log(label, code, syscall, message.replace(/:\d+/, ':PORT'));
const errorOf = async (emitter) => (await once(emitter, 'error'))[0];

(async () => {
  const [client, peer] = await pair();
  peer.resetAndDestroy();
  show('reset:', await errorOf(client));
  client.write('x', (error) => show('write after destroy:', error));

  const [ended, ending] = await pair();
  ending.end();
  await once(ended.resume(), 'close');
  ended.write('x', (error) => show('write after the peer ended:', error));

  const [stuck, deaf] = await pair({ pauseOnConnect: true });
  const cut = new Promise((resolve) => stuck.write(Buffer.alloc(30_000_000), resolve));
  stuck.destroy();
  console.log('write cut short:', (await cut)?.code);
  deaf.destroy();

  const { server, target } = await listen({});
  show('busy:', await errorOf(net.createServer().listen(target)));
  const aborted = net.connect({ ...target, signal: AbortSignal.abort() });
  show('aborted:', await errorOf(aborted));
  await once(server.close(), 'close');
  server.close((error) => show('closed twice:', error));
  show('refused:', await errorOf(net.connect(target)));
  const blockList = new net.BlockList();
  blockList.addSubnet('127.0.0.0', 8);
  show('blocked:', await errorOf(net.connect({ ...target, blockList })));
})();
