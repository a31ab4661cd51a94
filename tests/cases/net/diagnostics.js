// Each end of a connection is published on its diagnostics channel.
const { subscribe } = require('node:diagnostics_channel');
const { pair } = require('./fixtures');

const published = [];
for (const name of ['net.client.socket', 'net.server.socket']) subscribe(name, ({ socket }) => published.push(socket));
pair().then((ends) => {
  console.log(ends.map((socket) => published.indexOf(socket)));
  for (const socket of ends) socket.destroy();
});
