// How many fields a server and a client take.
const http = require('node:http');
const { once } = require('node:events');
const { exchange, listen } = require('./fixtures/exchange');

const fields = (count) => Array.from({ length: count }, (_, at) => [`x${at}`, '']);
const lines = (count) =>
  fields(count)
    .map(([name]) => `${name}:\r\n`)
    .join('');

const server = http.createServer((req, res) => {
  req
    .on('error', () => {})
    .resume()
    .on('end', () => res.writeHead(200, fields(Number(req.url.slice(1)))).end());
});

listen(server).then(async (target) => {
  const status = async (text) => (await exchange(target, text, { end: true })).slice(9, 12);
  for (const [limit, count] of [
    [null, 1000],
    [null, 1001],
    [3, 3],
    [3, 4],
    [0, 1500],
  ]) {
    server.maxHeadersCount = limit;
    const head = await status(`GET /0 HTTP/1.0\r\n${lines(count)}\r\n`);
    const trailers = await status(`POST /0 HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n${lines(count)}\r\n`);
    const request = http.get({ ...target, path: `/${count - 3}`, agent: false });
    request.maxHeadersCount = limit;
    const seen = await once(request, 'response').then(
      ([res]) => Object.keys(res.resume().headers).length,
      (error) => error.code,
    );
    console.log(`limit ${limit}, ${count} fields: head ${head}, trailers ${trailers}, client ${seen}`);
  }
  server.close();
});
