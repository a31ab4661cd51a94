// A client that sends requests and reads nothing cannot make the server buffer without limit.
const http = require('node:http');
const net = require('node:net');
const { setTimeout: sleep } = require('node:timers/promises');
const { listen } = require('./fixtures/exchange');

const TOTAL = 3000;
const body = 'a'.repeat(12000);
let served = 0;
const server = http.createServer((_, res) => {
  served++;
  res.end(body);
});

listen(server).then(async (target) => {
  const client = net.connect(target).pause();
  const request = (fields) => `GET / HTTP/1.1\r\nHost: a\r\n${fields}\r\n\r\n`;
  client.write(request(`X: ${'x'.repeat(500)}`).repeat(TOTAL - 1) + request('Connection: close'));
  await sleep(150);
  console.log('held back:', served < TOTAL);
  let size = 0;
  for await (const data of client) size += data.length;
  console.log(served, size);
  server.close();
});
