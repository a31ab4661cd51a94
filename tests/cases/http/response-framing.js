// The client finds the end of each kind of response and names the fault in malformed ones.
const net = require('node:net');
const { call, listen } = require('./fixtures/exchange');

const cases = {
  length: 'HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nab',
  chunks: 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\nSum: 2\r\n\r\n',
  'until close': 'HTTP/1.0 200 OK\r\n\r\nab',
  'other coding': 'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked, gzip\r\n\r\nab',
  'no content': 'HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\n',
  'not modified': 'HTTP/1.1 304 Not Modified\r\nTransfer-Encoding: chunked\r\n\r\n',
  informational: 'HTTP/1.1 102 Processing\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\na',
  'no reason': 'HTTP/1.1 200\r\nContent-Length: 0\r\n\r\n',
  'latin1 reason': 'HTTP/1.1 200 Tr\xe8s bien \r\nContent-Length: 0\r\n\r\n',
  'short status': 'HTTP/1.1 20 OK\r\n\r\n',
  'not HTTP': 'SSH-2.0-x\r\n',
  'bad version': 'HTTP/3.7 200 OK\r\n\r\n',
  'bare LF': 'HTTP/1.1 200 OK\nContent-Length: 0\n\n',
  'bad field': 'HTTP/1.1 200 OK\r\nX Y: 1\r\n\r\n',
  'length and chunks': 'HTTP/1.1 200 OK\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n',
  'oversize head': `HTTP/1.1 200 OK\r\nX: ${'a'.repeat(17000)}\r\n\r\n`,
  'short body': 'HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nab',
  'unfinished head': 'HTTP/1.1 200 OK\r\n',
  nothing: '',
};

let reply;
const server = net.createServer((socket) =>
  socket.on('error', () => {}).once('data', () => socket.end(reply, 'latin1')),
);
const describe = (res) => JSON.stringify([res.httpVersion, res.statusCode, res.statusMessage, res.text, res.trailers]);
const outcome = (options) => call(options).then(describe, (error) => `${error.code} ${error.message}`);

listen(server).then(async (target) => {
  for (const [name, text] of Object.entries(cases)) {
    reply = text;
    console.log(`${name}: ${await outcome({ ...target, agent: false })}`);
  }
  for (reply of [cases['bare LF'], cases['length and chunks'], 'HTTP/1.1 200 OK\r\nX: a\x01b\r\n\r\n']) {
    console.log(`insecure: ${await outcome({ ...target, agent: false, insecureHTTPParser: true })}`);
    console.log(`relaxed: ${await outcome({ ...target, agent: false, httpValidation: 'relaxed' })}`);
  }
  reply = 'HTTP/1.1 200 OK\r\nX: a\r\n b\r\n\r\n c';
  const folded = await call({ ...target, agent: false, insecureHTTPParser: true });
  console.log(folded.rawHeaders, [folded.text]);
  server.close();
});
