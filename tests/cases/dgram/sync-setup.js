const { createSocket } = require('node:dgram');

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.code);
  }
}

const [server, client] = [createSocket('udp4'), createSocket('udp4')];
attempt(() => server.bindSync({ address: 'localhost' }));
attempt(() => server.bindSync({ port: -1 }));
const { address, family, port } = server.bindSync({ address: '127.0.0.1' });
console.log(address, family, port > 0);
attempt(() => server.bindSync());
attempt(() => client.bindSync({ address, port }));
client.connectSync(port);
console.log(client.remoteAddress().port === port);
attempt(() => client.connectSync(port));

for (const event of ['listening', 'connect']) client.on(event, () => console.log(event));
server.on('message', (message) => {
  console.log(`${message}`);
  server.close();
  client.close();
});
client.send('hello');

const closed = createSocket('udp4');
closed.connectSync(port);
for (const event of ['listening', 'connect']) closed.on(event, () => console.log(event, 'after closing'));
closed.close();
