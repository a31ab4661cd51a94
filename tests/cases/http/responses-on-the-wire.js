// How each way of answering is framed, for HTTP/1.1, HTTP/1.0 and HEAD.
const http = require('node:http');
const { exchange, listen } = require('./fixtures/exchange');

const handlers = {
  text: (res) => res.end('h\u00e9'),
  bytes: (res) => res.setHeader('X', '\u00e9').end(new Uint8Array([97])),
  encoded: (res) => res.end('6162', 'hex'),
  empty: (res) => res.end(),
  'writes of one tick': (res) => res.write('a') && res.write(Buffer.from('b')) && res.end('c'),
  'writes of two turns': (res) => res.write('a', () => setImmediate(() => res.end('b'))),
  'head first': (res) => res.writeHead(201, 'Made', { A: [1, 2] }).end('a'),
  'flushed head': (res) => res.flushHeaders() ?? res.end(),
  'list of fields': (res) => res.setHeader('a', 0).writeHead(200, ['A', 1, 'A', 2, 'Content-Length', 1]).end('a'),
  pairs: (res) =>
    res
      .writeHead(299, [
        ['Cookie', ['a', 'b']],
        ['Once', ['a', 'b']],
        ['Date', 'then'],
      ])
      .end(),
  trailers: (res) => res.setHeader('Trailer', 'Sum').addTrailers({ Sum: [1, 2] }) ?? res.end('a'),
  'no content': (res) => res.writeHead(204).end('ignored'),
  'no defaults': (res) => {
    for (const name of ['date', 'connection', 'content-length', 'transfer-encoding']) res.removeHeader(name);
    res.end('a');
  },
  interim: (res) => {
    res.writeProcessing();
    res.writeEarlyHints({ link: ['</a>; rel=preload', '</b>'], X: 'y' });
    res.end();
  },
};

let handler;
const server = http.createServer({ uniqueHeaders: ['once'] }, (req, res) => {
  res.on('finish', () => req.socket.end());
  handler(res);
});

listen(server).then(async (target) => {
  const show = async (name, request) => console.log(`${name}: ${JSON.stringify(await exchange(target, request))}`);
  for (const name of Object.keys(handlers)) {
    handler = handlers[name];
    await show(name, 'GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  }
  for (handler of [handlers.text, handlers['writes of one tick']]) {
    await show('close', 'GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
    await show('HEAD', 'HEAD / HTTP/1.1\r\nHost: a\r\n\r\n');
    await show('1.0', 'GET / HTTP/1.0\r\n\r\n');
    await show('1.0 keep-alive', 'GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n');
  }
  server.close();
});
