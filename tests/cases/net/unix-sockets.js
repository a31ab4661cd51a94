// A server on a path makes its file, and removes it on closing.
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { text } = require('node:stream/consumers');

const directory = fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-ü-`);
process.chdir(directory);
const showError = async (emitter) => console.log((await once(emitter, 'error'))[0].message);

(async () => {
  for (const path of ['é.sock', `\0gyre-test-${process.pid}`]) {
    const server = net.createServer((socket) => socket.end(`from ${socket.remoteAddress}`)).listen(path);
    await once(server, 'listening');
    console.log(server.address() === path, fs.readdirSync('.'), await text(net.connect(path)));
    if (path[0] !== '\0') await showError(net.createServer().listen(path));
    await once(server.close(), 'close');
    console.log(fs.readdirSync('.'));
  }
  await showError(net.connect('missing.sock'));
  await showError(net.createServer().listen('missing/a.sock'));
  fs.rmdirSync(directory);
})();
