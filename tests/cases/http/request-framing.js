// The server accepts well-framed requests and names the fault in the others.
const http = require('node:http');
const { exchange, listen } = require('./fixtures/exchange');

const get = (fields) => `GET / HTTP/1.1\r\nHost: a\r\n${fields}\r\n\r\n`;
const post = (fields, body = '') => `POST / HTTP/1.1\r\nHost: a\r\n${fields}\r\n\r\n${body}`;
const chunked = (body) => post('Transfer-Encoding: chunked', body);
const cases = {
  'leading blank lines': `\r\n\r\n${get('X: a')}`,
  'padded value': get('X: \t a b \t '),
  'empty value': get('X:'),
  'latin1 value': get('X: \xe9'),
  'latin1 target': 'GET /\xe9 HTTP/1.1\r\nHost: a\r\n\r\n',
  'absolute target': 'GET http://a/b?c HTTP/1.1\r\nHost: a\r\n\r\n',
  'asterisk target': 'OPTIONS * HTTP/1.1\r\nHost: a\r\n\r\n',
  'relative target': 'GET a HTTP/1.1\r\nHost: a\r\n\r\n',
  'control in target': 'GET /\x01 HTTP/1.1\r\nHost: a\r\n\r\n',
  'two spaces': 'GET  /  HTTP/1.1\r\nHost: a\r\n\r\n',
  'version 1.0': 'GET / HTTP/1.0\r\n\r\n',
  'version 2.0': 'GET / HTTP/2.0\r\n\r\n',
  'version 1.2': 'GET / HTTP/1.2\r\n\r\n',
  'no version': 'GET /\r\n\r\n',
  'other protocol': 'GET / HTTX/1.1\r\n\r\n',
  'unknown method': 'FETCH / HTTP/1.1\r\n\r\n',
  'lowercase method': 'get / HTTP/1.1\r\n\r\n',
  'unfinished nonsense': 'hello',
  'HTTP/2 preface': 'PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n',
  'bare LF after the request line': 'GET / HTTP/1.1\nHost: a\r\n\r\n',
  'bare LF after a field': get('X: a\nY: b'),
  'bare LF after the fields': 'GET / HTTP/1.1\r\nHost: a\r\n\n',
  'bare CR in a value': get('X: a\rb'),
  'control in a value': get('X: a\x01b'),
  'space in a name': get('X Y: a'),
  'folded line': get('X: a\r\n b'),
  'oversize head': get(`X: ${'a'.repeat(17000)}`),
  'unfinished head': 'GET / HTTP/1.1\r\nHost',
  length: post('Content-Length: 3', 'abc'),
  'short body': post('Content-Length: 4', 'abc'),
  'empty length': post('Content-Length:'),
  'signed length': post('Content-Length: +3', 'abc'),
  'spaced length': post('Content-Length: 1 3', 'abc'),
  'huge length': post('Content-Length: 99999999999999999999999'),
  'two lengths': post('Content-Length: 3\r\nContent-Length: 3', 'abc'),
  'length then chunks': post('Content-Length: 3\r\nTransfer-Encoding: chunked', '0\r\n\r\n'),
  'chunks then length': post('Transfer-Encoding: chunked\r\nContent-Length: 3', '0\r\n\r\n'),
  'coding before chunked': post('Transfer-Encoding: gzip, Chunked', '1\r\na\r\n0\r\n\r\n'),
  'coding after chunked': post('Transfer-Encoding: chunked, gzip', '0\r\n\r\n'),
  'chunked twice': post('Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked', '0\r\n\r\n'),
  'coding without chunked': post('Transfer-Encoding: gzip', 'abc'),
  'empty coding': post('Transfer-Encoding:'),
  chunks: chunked('3\r\nabc\r\nA\r\n0123456789\r\n000\r\n\r\n'),
  'chunk extensions': chunked('3;a=b;c="d;\\"e"\r\nabc\r\n0\r\n\r\n'),
  'bad chunk extension': chunked('3;a\x01\r\nabc\r\n0\r\n\r\n'),
  'empty chunk extension': chunked('3;a;\r\nabc\r\n0\r\n\r\n'),
  'LF in a chunk extension': chunked('3;a\nabc\r\n0\r\n\r\n'),
  'oversize chunk extension': chunked(`3;${'a'.repeat(17000)}\r\nabc\r\n0\r\n\r\n`),
  trailers: chunked('1\r\na\r\n0\r\nX: 1\r\nY: 2\r\n\r\n'),
  'bad trailer': chunked('0\r\nX Y: 1\r\n\r\n'),
  'length as a trailer': chunked('0\r\nContent-Length: 1\r\n\r\n'),
  'bad chunk size': chunked('x\r\n'),
  'empty chunk size': chunked('\r\n\r\n'),
  'space after a chunk size': chunked('3 \r\nabc\r\n0\r\n\r\n'),
  'huge chunk size': chunked('11111111111111111\r\n'),
  'bare LF after a chunk size': chunked('3\nabc\r\n0\r\n\r\n'),
  'bare CR after a chunk size': chunked('3\rabc\r\n0\r\n\r\n'),
  'long chunk': chunked('2\r\nabc\r\n0\r\n\r\n'),
  'bare LF after a chunk': chunked('3\r\nabc\n0\r\n\r\n'),
  pipelined: post('Content-Length: 1', 'a') + chunked('1\r\nb\r\n0\r\n\r\n'),
  'request after close': get('Connection: close') + get('X: a'),
};

let seen;
const server = http.createServer((req) => {
  const { method, url, httpVersion, rawHeaders } = req;
  let body = '';
  req
    .on('error', () => {})
    .on('data', (data) => {
      body += data;
    });
  req.on('end', () =>
    seen.push(JSON.stringify([method, url, httpVersion, rawHeaders.slice(2), body, req.rawTrailers])),
  );
});
server.on('clientError', (error, socket) => {
  seen.push(`${error.code} ${error.message}`);
  socket.destroy();
});

listen(server).then(async (target) => {
  for (const [name, text] of Object.entries(cases)) {
    seen = [];
    await exchange(target, text, { end: true });
    console.log(`${name}: ${seen.join(' ')}`);
  }
  server.close();
});
