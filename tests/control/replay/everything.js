// Prints all that a replay must repeat, and fails if its read loses to its timer.
const { execFile, execFileSync } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');
const vm = require('node:vm');

const log = (what) => console.log(what, Date.now(), performance.now(), process.hrtime.bigint(), Math.random());
let hasRead = false;

log(vm.runInNewContext('Math.random()'));
fs.readFile(__filename, () => {
  hasRead = true;
  log('read');
});
setTimeout(() => {
  log('timer');
  if (!hasRead) process.exitCode = 3;
  log(execFileSync('echo', ['synchronous child'], { encoding: 'utf8' }).trim());
  const ticking = setInterval(log, 4, 'tick');
  const child = execFile('sh', ['-c', 'echo one; sleep 0.02; echo two >&2; echo three'], () => clearInterval(ticking));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => log(JSON.stringify(text)));
}, 20);

const server = net.createServer((socket) => socket.end('hello'));
server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1');
  socket.on('data', (bytes) => log(`${bytes}`)).on('close', () => server.close());
});
