// TLS runs over a socket that has been used in the clear, over any Duplex, and over TLS.
const { once } = require('node:events');
const net = require('node:net');
const { duplexPair } = require('node:stream');
const { text } = require('node:stream/consumers');
const tls = require('node:tls');
const { cert, identity, listen } = require('./fixtures');

const client = (socket) => tls.connect({ socket, ca: cert('root'), servername: 'localhost' });
const answer = (socket, words) => new tls.TLSSocket(socket, { ...identity, isServer: true }).resume().end(words);

(async () => {
  const upgrading = net.createServer((socket) => {
    socket.once('data', () => socket.write('go ahead', () => answer(socket, 'after STARTTLS')));
  });
  await once(upgrading.listen(0, '127.0.0.1'), 'listening');
  const plain = net.connect(upgrading.address().port, '127.0.0.1');
  plain.on('data', (data) => console.log(`in the clear: ${data}`)).write('STARTTLS');
  await once(plain, 'data');
  const closed = once(plain, 'close');
  console.log(await text(client(plain)));
  await closed;
  upgrading.close();

  const [near, far] = duplexPair();
  answer(far, 'over a Duplex');
  console.log(await text(client(near)));

  const { server, target } = await listen(identity, (socket) => answer(socket, 'over TLS'));
  const outer = client(net.connect(target));
  await once(outer, 'secureConnect');
  console.log(await text(client(outer)));
  server.close();

  const secure = tls.createServer(identity, (socket) => socket.end('after sniffing'));
  const sniffer = net.createServer((socket) => {
    socket.once('data', (first) => {
      socket.pause().unshift(first);
      secure.emit('connection', socket);
    });
  });
  await once(sniffer.listen(0, '127.0.0.1'), 'listening');
  console.log(await text(client(net.connect(sniffer.address().port, '127.0.0.1'))));
  sniffer.close();
})();
