const querystring = require('node:querystring');

console.log(
  querystring.parse('a=1&a=2&b=%C3%A9+x&c&=d&e=%ff%&__proto__=1'),
  querystring.parse('a:1;b:2;c:3', ';', ':', { maxKeys: 2 }),
);
console.log(querystring.parse('a=b+c', null, null, { decodeURIComponent: (text) => text.toUpperCase() }));
console.log(
  querystring.stringify({ a: [1, 'é'], 'b c': true, d: null, e: [], f: Number.NaN, g: 2n }),
  querystring.escape("a&'"),
  querystring.unescape('%41%'),
);
