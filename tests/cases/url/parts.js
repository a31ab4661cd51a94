const attempt = require('../fixtures/attempt');

const PARTS = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
];
for (const text of [
  'HTTP://u:p@EXAMPLE.com:80/a/../é?q=@#h?',
  'https://[::1]:8/a:b@c',
  'ws://日本.example?#',
  'file:///a',
  'mailto:a@b?c',
  'x:/.//p',
  'x://u@h',
  'blob:https://a.example/1',
]) {
  console.log(JSON.stringify(PARTS.map((part) => new URL(text)[part])));
}
const url = new URL('../b', 'http://a.example/x/y/z');
for (const [part, value] of Object.entries({
  protocol: 'https',
  username: 'é',
  password: ':',
  host: 'b.example:8',
  port: '',
  pathname: 'c d',
  search: 'q',
  hash: 'h',
  hostname: 'bad host',
})) {
  url[part] = value;
  console.log(part, `${url}`);
}
console.log(
  url,
  JSON.stringify(url),
  URL.canParse('/a'),
  URL.parse('/a'),
  URL.parse('/a', url).href,
  attempt(() => new URL('nope')),
);
