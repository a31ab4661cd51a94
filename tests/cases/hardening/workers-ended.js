// Workers that are ended in the middle of every kind of work all stop, and leave no descriptor open.
const { once } = require('node:events');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');

const WORK = {
  'a loop that catches': 'for (;;) try { for (;;); } finally { continue; }',
  microtasks: '(function again() { queueMicrotask(again); })()',
  ticks: '(function again() { process.nextTick(again); })()',
  'Atomics.wait': 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
  'a pattern': "/(a*)*b/.test('a'.repeat(64))",
  'a getter under a clone': 'structuredClone({ get a() { for (;;); } })',
  'a script with a timeout':
    "for (;;) try { require('node:vm').runInNewContext('for (;;);', {}, { timeout: 1 }); } catch {}",
  'loading modules': "for (;;) for (const name of ['http', 'zlib', 'tls']) require(name)",
  reads: "(function again() { require('node:fs').readdir('.', again); })()",
  hashes: "(function again() { require('node:crypto').pbkdf2('a', 'b', 1000, 64, 'sha512', again); })()",
  compression: "(function again() { require('node:zlib').gzip(Buffer.alloc(100000), again); })()",
  'open files':
    "require('node:fs').openSync(process.execPath); require('node:fs').createReadStream(process.execPath); for (;;);",
  sockets: `const net = require('node:net');
    const server = net.createServer((socket) => socket.pipe(socket)).listen(0, '127.0.0.1', () => {
      const socket = net.connect(server.address().port, '127.0.0.1');
      socket.pipe(socket).write('a');
    })`,
};

async function endDuring(work) {
  const worker = new Worker(`require('node:worker_threads').parentPort.postMessage(0); ${work}`, { eval: true });
  await once(worker, 'message');
  await new Promise((resolve) => setTimeout(resolve, 40));
  return worker.terminate();
}

const descriptors = () => fs.readdirSync('/proc/self/fd').length;

(async () => {
  await endDuring(WORK.sockets);
  const before = descriptors();
  for (const [name, work] of Object.entries(WORK)) console.log(name, await endDuring(work));
  console.log('descriptors left open:', descriptors() - before);
})();
