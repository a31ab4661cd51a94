// Many sockets are ready at once, and the first to be served pauses or closes the others.
const { once } = require('node:events');
const net = require('node:net');
const { setTimeout: sleep } = require('node:timers/promises');

const SOCKETS = 40;
const messageOf = (index) => `${index}:`.padEnd(index % 4 === 0 ? 10_000 : 20, '.');

async function crowd(label, interfere) {
  const accepted = [];
  const server = net.createServer((socket) => accepted.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const clients = [];
  while (clients.length < SOCKETS) {
    clients.push(net.connect(server.address().port, '127.0.0.1').on('error', () => {}));
    await Promise.all([once(server, 'connection'), once(clients.at(-1), 'connect')]);
  }
  const texts = accepted.map(() => '');
  let hasInterfered = false;
  accepted.forEach((socket, index) => {
    socket.on('data', (data) => {
      texts[index] += data;
      if (!hasInterfered) interfere(accepted.filter((other) => other !== socket));
      hasInterfered = true;
    });
  });
  await sleep(1);
  clients.forEach((client, index) => {
    client.end(messageOf(index));
  });
  await Promise.all(accepted.map((socket) => once(socket, 'close')));
  console.log(label, texts.filter((text, index) => text === messageOf(index)).length);
  for (const client of clients) client.destroy();
  server.close();
}

async function main() {
  await crowd('left alone', () => {});
  await crowd('paused and resumed', (others) => {
    for (const other of others) other._handle.readStop();
    for (const other of others) other._handle.readStart();
  });
  await crowd('paused for a while', async (others) => {
    for (const other of others) other._handle.readStop();
    await sleep(20);
    for (const other of others) other._handle.readStart();
  });
  await crowd('closed', (others) => {
    for (const other of others) other.destroy();
  });
}
main();
