// Calls fetch, 16 at a time, against a server in the same process.
'use strict';
const N = Math.max(1, Math.round(3000 * Number(process.argv[2] || 1)));
const http = require('node:http');
const server = http.createServer((req, res) => {
  res.setHeader('content-type', 'application/json');
  res.end(JSON.stringify({ id: Number(req.url.slice(6)), name: 'item' }));
});
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  let next = 0,
    ok = 0,
    sum = 0;
  await Promise.all(
    Array.from({ length: 16 }, async () => {
      while (next < N) {
        const res = await fetch(`${base}/item/${next++}`);
        const { id } = await res.json();
        if (res.status === 200) ok++;
        sum += id;
      }
    }),
  );
  console.log('fetch-client', ok, sum);
  server.close();
  server.closeAllConnections();
});
