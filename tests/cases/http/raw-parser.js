// The HTTPParser of _http_common reports a message piece by piece, as mocking packages expect.
const { HTTPParser, methods } = require('node:_http_common');

const parser = new HTTPParser();
parser.initialize(HTTPParser.REQUEST, {});
parser[HTTPParser.kOnHeadersComplete] = (major, minor, fields, method, ...rest) => {
  console.log('head', major, minor, fields, methods[method], rest);
};
parser[HTTPParser.kOnBody] = (bytes) => console.log('body', bytes);
parser[HTTPParser.kOnHeaders] = (fields) => console.log('trailers', fields);
parser[HTTPParser.kOnMessageComplete] = () => console.log('end');
console.log(parser.execute(Buffer.from('PUT /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\na')));
console.log(parser.execute(Buffer.from('b\r\n0\r\nX: 1\r\n\r\n')));
console.log(parser.execute(Buffer.from('?')).code);
parser.close();
