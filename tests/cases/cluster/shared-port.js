// Workers that listen on the same port take turns at its connections, and leave when the primary says so.
const cluster = require('node:cluster');
const { once } = require('node:events');
const net = require('node:net');

async function primary() {
  const workers = [];
  const ports = new Set();
  for (const name of ['first', 'second']) {
    const worker = cluster.fork({ WORKER_NAME: name });
    const [{ port, ...place }] = await once(worker, 'listening');
    console.log(worker.id, worker.state, place);
    workers.push(worker);
    ports.add(port);
  }
  console.log('ports:', ports.size);
  const answers = new Set();
  for (let i = 0; i < 4; i++) answers.add((await net.connect([...ports][0], '127.0.0.1').toArray()).join(''));
  console.log([...answers].sort());
  cluster.disconnect(() =>
    setImmediate(() => {
      console.log(
        cluster.workers,
        workers.map((worker) => worker.exitedAfterDisconnect),
      );
    }),
  );
}

if (cluster.isPrimary) primary();
else net.createServer((socket) => socket.end(process.env.WORKER_NAME)).listen(0, '127.0.0.1');
