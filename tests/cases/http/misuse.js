// Bad arguments and calls out of turn get Node's errors.
const http = require('node:http');
const { attempt } = require('./fixtures/exchange');

const response = (method = 'GET', options = undefined) =>
  new http.ServerResponse({ method, httpVersionMajor: 1, httpVersionMinor: 1 }, options);
const strict = () => Object.assign(response(), { strictContentLength: true }).writeHead(200, { 'content-length': 2 });

const misuses = {
  'header after the head': () => response().writeHead(200).setHeader('a', 'b'),
  'second head': () => response().writeHead(200).writeHead(200),
  status: () => response().writeHead(99),
  'header name': () => response().setHeader('a b', 1),
  'no header value': () => response().setHeader('a'),
  'wide header value': () => http.validateHeaderValue('a', '\u20ac'),
  'labelled name': () => http.validateHeaderName('', 'Label'),
  'name to get': () => response().getHeader(1),
  'odd list': () => response().writeHead(200, ['a']),
  'headers as a list': () => response().setHeaders([]),
  'trailer without chunks': () => response().writeHead(200, { trailer: 'a', 'content-length': 1 }),
  'null chunk': () => response().write(null),
  'number as chunk': () => response().end(1),
  'long body': () => strict().write('abc'),
  'short body': () => strict().end('a'),
  'body for HEAD': () => response('HEAD', { rejectNonStandardBodyWrites: true }).end('a'),
  link: () => response().writeEarlyHints({ link: 'a' }),
  'interim 101': () => response().writeInformation(101),
  pipe: () => response().pipe(),
  abstract: () => new http.OutgoingMessage().write('a'),
  path: () => http.request({ path: '/a b' }),
  method: () => http.request({ method: 1 }),
  protocol: () => http.request('https://localhost'),
  host: () => http.request({ host: 1 }),
  agent: () => http.request({ agent: {} }),
  timeout: () => http.request({ timeout: -1 }),
  URL: () => http.request('a'),
  scheduling: () => new http.Agent({ scheduling: 'a' }),
  'server options': () => http.createServer('a'),
  timeouts: () => http.createServer({ headersTimeout: 2, requestTimeout: 1 }),
  validation: () => http.createServer({ httpValidation: 'strict', insecureHTTPParser: true }),
};
for (const [name, run] of Object.entries(misuses)) attempt(name, run);

const ended = response().end();
ended.on('error', (error) => console.log('error event', error.code));
console.log(ended.write('a', (error) => console.log('write callback', error.code)));
response()
  .destroy()
  .write('a', (error) => console.log('write callback', error.code));
