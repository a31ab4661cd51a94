// Messages and sockets cross the channel, which keeps a listening child alive until it is closed.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const { text } = require('node:stream/consumers');

const next = async (child) => (await once(child, 'message'))[0];

(async () => {
  const child = fork(`${__dirname}/fixtures/echo.js`, ['a']);
  console.log(await next(child));
  child.send({ text: 'é\n', date: new Date(0) }, (error) => console.log('sent', error));
  console.log(await next(child));
  const large = 'é'.repeat(500_000);
  child.send(large);
  console.log((await next(child)) === large);

  const server = net.createServer((socket) => child.send('socket', socket)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  console.log(await text(net.connect(port, '127.0.0.1')));
  child.send('server', server);
  await next(child);
  server.close();
  console.log(await text(net.connect(port, '127.0.0.1')));

  child.on('disconnect', () => console.log('disconnect')).on('error', (error) => console.log(error.code));
  child.disconnect();
  child.disconnect();
  console.log(child.connected, child.send('late'));
  child.on('exit', (code) => console.log('exit', code));
})();
