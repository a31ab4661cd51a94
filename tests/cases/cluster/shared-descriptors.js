// Without round-robin a worker gets the socket itself, for TCP as for UDP. A failure to bind reaches the worker.
const cluster = require('node:cluster');
const dgram = require('node:dgram');
const { once } = require('node:events');
const net = require('node:net');

async function primary() {
  cluster.schedulingPolicy = cluster.SCHED_NONE;
  const taken = net.createServer().listen(0, '127.0.0.1');
  await once(taken, 'listening');
  const worker = cluster.fork({ TAKEN_PORT: taken.address().port });
  const [{ failure, tcp, udp }] = await once(worker, 'message');
  console.log(failure, (await net.connect(tcp, '127.0.0.1').toArray()).join(''));
  const client = dgram.createSocket('udp4');
  client.send('echo', udp, '127.0.0.1');
  console.log(`${(await once(client, 'message'))[0]}`);
  client.close();
  taken.close();
  console.log(await once(worker.disconnect(), 'exit'));
}

async function serve() {
  const [error] = await once(net.createServer().listen(Number(process.env.TAKEN_PORT), '127.0.0.1'), 'error');
  const server = net.createServer((socket) => socket.end('served')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const socket = dgram.createSocket('udp4', (message, from) => socket.send(message, from.port, from.address));
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  process.send({ failure: `${error.syscall} ${error.code}`, tcp: server.address().port, udp: socket.address().port });
}

if (cluster.isPrimary) primary();
else serve();
