// Sends keep-alive requests, 16 at a time, to a server in the same process.
'use strict';
const N = Math.max(1, Math.round(8000 * Number(process.argv[2] || 1)));
const http = require('node:http');
const server = http.createServer((req, res) => {
  res.setHeader('content-type', 'application/json');
  res.end(JSON.stringify({ id: Number(req.url.slice(6)), name: 'item' }));
});
server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  const agent = new http.Agent({ keepAlive: true, maxSockets: 16 });
  const get = (path) =>
    new Promise((resolve, reject) => {
      http
        .get({ host: '127.0.0.1', port, path, agent }, (res) => {
          let body = '';
          res
            .setEncoding('utf8')
            .on('data', (text) => {
              body += text;
            })
            .on('end', () => resolve([res.statusCode, body]));
        })
        .on('error', reject);
    });
  let next = 0,
    ok = 0,
    sum = 0;
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      while (next < N) {
        const [status, body] = await get(`/item/${next++}`);
        if (status === 200) ok++;
        sum += JSON.parse(body).id;
      }
    }),
  );
  console.log('http-client', ok, sum);
  agent.destroy();
  server.close();
});
