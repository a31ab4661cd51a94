// HTTP runs over any Duplex, and its classes can be built and patched the way packages do it.
const http = require('node:http');
const { duplexPair, Writable } = require('node:stream');
const { inherits } = require('node:util');
const { call, listen, withoutDate } = require('./fixtures/exchange');

function Detached(req) {
  http.ServerResponse.call(this, req);
}
inherits(Detached, http.ServerResponse);

class Greeting extends http.ServerResponse {
  greet() {
    this.end(`hello ${this.req.name}`);
  }
}
class Named extends http.IncomingMessage {
  name = 'you';
}

(async () => {
  const [near, far] = duplexPair();
  http.createServer((req, res) => req.pipe(res)).emit('connection', far);
  console.log((await call({ method: 'POST', createConnection: () => near }, 'over a pair')).text);

  let written = '';
  const sink = new Writable({
    write(data, _, done) {
      written += data;
      done();
    },
  });
  const detached = new Detached({ method: 'GET', httpVersionMajor: 1, httpVersionMinor: 1 });
  detached.assignSocket(sink);
  await new Promise((resolve) => detached.end('detached', resolve));
  console.log(JSON.stringify(withoutDate(written)), written.startsWith(detached._header), detached.finished);

  const seen = [];
  const server = http.createServer({ IncomingMessage: Named, ServerResponse: Greeting }, (req, res) => {
    const { writeHead } = res;
    res.writeHead = (...args) => writeHead.apply(res.setHeader('Late', 'yes'), args);
    seen.push(req.socket.parser.incoming === req, req.socket._httpMessage === res);
    res.greet();
  });
  server.on('connection', (socket) => {
    const { write } = socket;
    socket.write = (...args) => seen.push('write') && write.apply(socket, args);
    socket.on('data', (data) => seen.push(`${data.subarray(0, 3)}`));
  });
  const response = await call({ ...(await listen(server)), agent: false });
  console.log(response.text, response.headers.late, seen);
  server.close();
})();
