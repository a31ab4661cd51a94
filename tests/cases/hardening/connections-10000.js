// An HTTP server holds 10,000 requests at once, and answers each on its own connection.
// The clients are a second process, so that each needs about 10,100 descriptors.
const { fork } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');

const COUNT = 10_000;

async function request(port) {
  const answers = [];
  while (answers.length < COUNT) {
    const wave = Array.from({ length: 100 }, () => net.connect(port, '127.0.0.1'));
    for (const socket of wave) {
      const path = `/${answers.length}`;
      socket.write(`GET ${path} HTTP/1.0\r\n\r\n`);
      let text = '';
      socket.on('data', (data) => {
        text += data;
      });
      answers.push(once(socket, 'close').then(() => text.endsWith(`\n${path}`)));
    }
    await Promise.all(wave.map((socket) => once(socket, 'connect')));
  }
  console.log('answered correctly:', (await Promise.all(answers)).filter(Boolean).length);
}

function serve() {
  const held = [];
  const server = http.createServer((_, response) => {
    if (held.push(response) < COUNT) return;
    server.getConnections((_, count) => {
      console.log('open at once:', count);
      for (const response of held) response.end(response.req.url);
      server.close();
    });
  });
  server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () => fork(__filename, [server.address().port]));
}

if (process.argv[2]) request(Number(process.argv[2]));
else serve();
