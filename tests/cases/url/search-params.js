const attempt = require('../fixtures/attempt');

const url = new URL('http://a.example/?b=1&a=%C3%A9+%ff&&b=2&c#h');
const params = url.searchParams;
console.log(params, params.size, params.get('a'), params.getAll('b'), params.has('b', '3'), params.get('z'));
params.append('d e', "~!*'()&");
params.set('b', '3');
params.delete('c');
params.sort();
console.log(url.href, [...params.keys()], params.values());
url.search = 'x=1';
console.log([...params]);
params.delete('x');
console.log(url.href, `${new URLSearchParams({ a: 1, b: '\ud800' })}`, `${new URLSearchParams(new Map([['a', 'b']]))}`);
console.log(
  attempt(() => new URLSearchParams([['a']])),
  attempt(() => params.append('a')),
);
