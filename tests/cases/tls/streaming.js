// Data written at any time arrives whole, and never reaches a server that is refused.
const { once } = require('node:events');
const tls = require('node:tls');
const { buffer, text } = require('node:stream/consumers');
const { identity, listen } = require('./fixtures');

(async () => {
  const { server, target } = await listen({ ...identity, allowHalfOpen: true }, (socket) => socket.pipe(socket));

  const early = tls.connect(target);
  const events = [];
  for (const name of ['connect', 'ready', 'secureConnect', 'finish', 'end', 'close'])
    early.on(name, () => events.push(name));
  early.write('written before ');
  early.end('the handshake, é');
  const closed = once(early, 'close');
  console.log(await text(early));
  await closed;
  console.log(events.join(' '), early.bytesRead, early.bytesWritten);

  const mute = tls.connect(target, () => mute.end());
  console.log('ended at once:', JSON.stringify(await text(mute)));

  const large = Buffer.alloc(3_000_000, 'abcdefg');
  const slow = tls.connect(target).end(large);
  await new Promise((resolve) => setTimeout(resolve, 30));
  console.log('large:', large.equals(await buffer(slow)));

  const refusing = tls.connect({ ...target, servername: 'other.test' });
  const leaked = [];
  server.once('secureConnection', (socket) => socket.on('error', () => {}).on('data', (data) => leaked.push(data)));
  refusing.write('secret');
  console.log((await once(refusing, 'error'))[0].code);
  await new Promise((resolve) => setTimeout(resolve, 20));
  server.close();
  console.log('leaked:', JSON.stringify(leaked));
})();
