// Headers are set, read and merged as in Node.
const http = require('node:http');
const { exchange, listen } = require('./fixtures/exchange');

const message = new http.OutgoingMessage();
message.setHeader('B', 1).setHeader('a', 'x').setHeader('b', 2).appendHeader('A', ['y', 'z']).appendHeader('New', 'n');
message
  .setHeaders(
    new Headers([
      ['set-cookie', 'p'],
      ['set-cookie', 'q'],
    ]),
  )
  .setHeaders(new Map([['Gone', 1]]));
message.removeHeader('GONE');
console.log(message.getHeaders(), message.getHeaderNames(), message.getRawHeaderNames());
console.log(message.getHeader('B'), message.getHeader('no such'), message.hasHeader('NEW'), message.headersSent);

const fields =
  'Host: a\r\nHOST: b\r\nCookie: a\r\nCookie: b\r\nX: 1\r\nx: 2\r\nSet-Cookie: s\r\nConstructor: c\r\nConnection: close';

(async () => {
  for (const options of [{}, { joinDuplicateHeaders: true }]) {
    const server = http.createServer(options, (req, res) => {
      console.log(req.headers, req.headersDistinct, req.trailers);
      res.end();
    });
    await exchange(await listen(server), `GET / HTTP/1.1\r\n${fields}\r\n\r\n`);
    server.close();
  }
})();
