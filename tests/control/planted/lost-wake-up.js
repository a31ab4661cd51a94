// A server that waits for an event which may have been already, and then never answers.
const { EventEmitter, once } = require('node:events');
const fs = require('node:fs/promises');
const http = require('node:http');

const database = new EventEmitter();
const server = http.createServer(async (_request, response) => {
  setTimeout(() => database.emit('ready'), 50);
  const ready = process.env.FIXED && once(database, 'ready');
  await fs.stat(__filename);
  await (ready || once(database, 'ready'));
  response.end();
});
server.listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false };
  http.get(options, (response) => response.resume().on('end', () => server.close()));
});
