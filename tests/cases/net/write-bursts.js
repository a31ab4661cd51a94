// Long runs of small writes reach their peers whole and in order, whatever the writer does next.
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const { Worker, parentPort, workerData } = require('node:worker_threads');

const SOCKETS = 20;
const ROUNDS = 31;
const expected = Array.from({ length: ROUNDS }, (_, round) => `${round},`).join('');

async function writeBurst(port) {
  const sockets = Array.from({ length: SOCKETS }, () => net.connect(port, '127.0.0.1'));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  for (let round = 0; round < ROUNDS; round++) for (const socket of sockets) socket.write(`${round},`);
  return sockets;
}

const writers = {
  async destroys(port) {
    for (const socket of await writeBurst(port)) socket.destroy();
  },
  async exits(port) {
    await writeBurst(port);
    process.exit();
  },
  async 'is killed'(port) {
    await writeBurst(port);
    process.kill(process.pid, 'SIGKILL');
  },
  async throws(port) {
    await writeBurst(port);
    throw new Error('after the burst');
  },
};

/** Counts in `heard` the sockets that bring all that is expected. */
async function listen(heard) {
  let open = SOCKETS;
  const server = net.createServer((socket) => {
    let text = '';
    socket.on('data', (data) => {
      text += data;
      if (text === expected) Atomics.add(heard, 0, 1);
    });
    socket.on('close', () => --open || server.close());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

async function spinAfterBurst() {
  const heard = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: { heard } });
  const sockets = await writeBurst((await once(worker, 'message'))[0]);
  while (Atomics.load(heard, 0) < SOCKETS);
  console.log(`the writer spins: ${heard[0]} of ${SOCKETS} whole`);
  for (const socket of sockets) socket.end();
}

async function main() {
  for (const name of Object.keys(writers)) {
    const heard = new Int32Array(1);
    const server = await listen(heard);
    spawn(process.execPath, [__filename, name, server.address().port], { stdio: 'ignore' });
    await once(server, 'close');
    console.log(`the writer ${name}: ${heard[0]} of ${SOCKETS} whole`);
  }
  await spinAfterBurst();
}

const [name, port] = process.argv.slice(2);
if (workerData) listen(workerData.heard).then((server) => parentPort.postMessage(server.address().port));
else if (name) writers[name](port);
else main();
