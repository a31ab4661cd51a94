// Datagrams go between two sockets in every form that `send` takes, connected or not.
const dgram = require('node:dgram');
const { once } = require('node:events');

async function main() {
  const server = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const client = dgram.createSocket('udp4');
  async function send(...args) {
    const sent = new Promise((resolve) => client.send(...args, (...outcome) => resolve(outcome)));
    const [message, from] = await once(server, 'message');
    console.log(await sent, `${message}`, from.address, from.family, from.size, from.port === client.address().port);
  }
  await send('text', port, '127.0.0.1');
  await send(Buffer.from('a part of it'), 2, 4, port, '127.0.0.1');
  await send(['in ', Buffer.from('pieces')], port);
  await send('', port);
  client.connect(port);
  await once(client, 'connect');
  console.log(client.remoteAddress().port === port);
  await send(new Uint8Array([104, 105]));
  await send('connected', 3, 4);
  client.disconnect();
  client.send(Buffer.alloc(70_000), port, '127.0.0.1', (error) => {
    console.log(error.code, error.syscall, error.address);
    client.close(() => console.log('client closed'));
    server.close(() => console.log('server closed'));
  });
}
main();
