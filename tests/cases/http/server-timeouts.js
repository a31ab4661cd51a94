// A server drops clients that stall before, within or between requests.
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { exchange, listen } = require('./fixtures/exchange');

const { headersTimeout, requestTimeout, keepAliveTimeout, timeout } = http.createServer();
console.log(headersTimeout, requestTimeout, keepAliveTimeout, timeout, http.maxHeaderSize);

const get = 'GET / HTTP/1.1\r\nHost: a\r\n\r\n';
const answer = (req, res) => req.resume().on('end', () => res.end());

async function stall(options, request, handler = answer) {
  const server = http.createServer({ connectionsCheckingInterval: 10, keepAliveTimeoutBuffer: 0, ...options }, handler);
  const reply = await exchange(await listen(server), request);
  server.close();
  return reply.split('\r\n')[0];
}

async function keepBusy() {
  const server = http.createServer({ keepAliveTimeout: 300, keepAliveTimeoutBuffer: 0 }, (req, res) => {
    const during = req.socket.timeout;
    res.on('close', () => timeouts.push(`${during}/${req.socket.timeout}`)).end();
  });
  const timeouts = [];
  const client = net.connect(await listen(server));
  for (let request = 0; request < 5; request++) {
    client.write(get);
    await once(client, 'data');
    await sleep(80);
  }
  await Promise.all([once(client, 'end'), once(server, 'timeout').then(([socket]) => socket.destroy())]);
  server.close();
  return timeouts.join(' ');
}

Promise.all([
  stall({ headersTimeout: 30 }, ''),
  stall({ headersTimeout: 30 }, 'GET / HTTP/1.1\r\nHo'),
  stall({ requestTimeout: 30 }, 'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\na'),
  stall({ keepAliveTimeout: 30 }, get),
  stall({}, get, (req) => req.setTimeout(20)),
  stall({}, get, (_, res) => res.setTimeout(20, () => res.writeHead(504, { connection: 'close' }).end())),
  keepBusy(),
]).then((outcomes) => console.log(outcomes));
