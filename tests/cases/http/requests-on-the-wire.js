// What each form of request sends.
const http = require('node:http');
const net = require('node:net');
const { once } = require('node:events');
const { listen } = require('./fixtures/exchange');

let wire;
const server = net.createServer((socket) => {
  socket.once('data', (data) => {
    wire = data.toString('latin1');
    socket.end('HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n');
  });
});

listen(server).then(async (target) => {
  const origin = `http://u%20:p@127.0.0.1:${target.port}`;
  const requests = {
    options: () => http.get(target),
    string: () => http.get(`${origin}/a?b#c`),
    'URL and options': () => http.get(new URL(origin), { path: '/p', auth: 'x:y', agent: false }),
    'whole body': () => http.request({ ...target, method: 'post' }).end('h\u00e9'),
    'no body': () => http.request({ ...target, method: 'PUT' }).end(),
    chunks: () => {
      const request = http.request({ ...target, method: 'POST' });
      request.write('a');
      request.write(Buffer.from('bc'));
      request.addTrailers([['Sum', 3]]);
      return request.end();
    },
    headers: () => http.get({ ...target, headers: { host: 'h', Cookie: ['a', 'b'], X: [1, 2] } }),
    'list of headers': () => http.get({ ...target, headers: ['X', 1, 'X', 2] }),
    'no defaults': () => http.request({ ...target, method: 'POST', setDefaultHeaders: false }).end(),
    'own connection': () => http.get({ host: '::1', port: 81, createConnection: () => net.connect(target) }),
  };
  for (const [name, start] of Object.entries(requests)) {
    await once(start(), 'close');
    console.log(`${name}: ${JSON.stringify(wire.replace(target.port, 'PORT'))}`);
  }
  server.close();
});
