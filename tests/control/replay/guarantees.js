// Checks orders that Node guarantees. No schedule may make it fail.
const assert = require('node:assert');
const fs = require('node:fs');
const net = require('node:net');

/** Gives callbacks that must be called in the order of their numbers. */
function sequence(length) {
  let next = 0;
  process.on('exit', () => assert.strictEqual(next, length));
  return (number) => () => assert.strictEqual(next++, number);
}

const timers = sequence(4);
for (let i = 0; i < 4; i++) setTimeout(timers(i), 5);

const start = performance.now();
setTimeout(() => assert.ok(performance.now() - start > 19), 20);

fs.stat(__filename, () => {
  const phases = sequence(5);
  setTimeout(phases(4));
  setImmediate(phases(2));
  setImmediate(phases(3));
  queueMicrotask(phases(1));
  process.nextTick(phases(0));
});

if (process.env.UV_THREADPOOL_SIZE === '1') {
  const jobs = sequence(4);
  require('node:crypto').pbkdf2('a', 'b', 1000, 8, 'sha256', jobs(0));
  for (let i = 1; i < 4; i++) fs.stat(__filename, jobs(i));
}

const server = net.createServer((socket) => {
  socket.write('abc');
  setTimeout(() => socket.end('def'), 2);
});
server.listen(0, '127.0.0.1', () => {
  const events = sequence(3);
  let text = '';
  const socket = net.connect(server.address().port, '127.0.0.1', events(0));
  socket.on('data', (bytes) => (text += bytes)).on('end', events(1));
  socket.on('close', events(2)).on('close', () => server.close(() => assert.strictEqual(text, 'abcdef')));
});
