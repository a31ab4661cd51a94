const url = require('node:url');
const attempt = require('../fixtures/attempt');

process.removeAllListeners('warning');
for (const text of [
  '/a b?c=1&c=2#d',
  '/plain?a=b',
  ' HTTP://u%40:p@HÖST:81\\a?b ',
  'http://[::1]',
  'mailto:a@b',
  '//h/p',
  'file:///a',
]) {
  console.log(JSON.stringify(url.parse(text, true)));
}
for (const reference of ['g', '../../../g', '//g', '?y', '#s', '', './', 'https:g', 'x:y'])
  console.log(url.resolve('http://a/b/c/d?q', reference));
console.log(
  url.resolve('a/b', '../../c'),
  url.format({ protocol: 'http', hostname: '::1', port: 8, pathname: 'a?', query: { b: [1, 2] }, auth: 'é:p' }),
);
console.log(
  url.format(new URL('http://u@xn--bcher-kva.example/?a#b'), { unicode: true, auth: false, fragment: false }),
);
console.log(
  url.domainToASCII('bücher.example'),
  url.domainToUnicode('xn--bcher-kva.example'),
  url.urlToHttpOptions(new URL('http://u:p@[::1]:8/a?b')),
);
console.log(attempt(() => url.parse(1)));
