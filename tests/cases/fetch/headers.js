// Headers combines, sorts and checks fields.
const { show } = require('./fixtures/outcome');

(async () => {
  const headers = new Headers({ B: ' 2\t', a: '1' });
  headers.append('A', 3);
  headers.append('Set-Cookie', 'x=1');
  headers.append('set-cookie', 'y=2');
  headers.append('Cookie', 'p');
  headers.append('Cookie', 'q');
  await show('entries', () => [...headers]);
  await show('get', () => [headers.get('a'), headers.get('none'), headers.get('set-cookie'), headers.getSetCookie()]);
  await show('keys and values', () => [[...headers.keys()], [...headers.values()], `${headers.keys()}`]);
  await show('copy', () => [...new Headers(headers)].length);
  headers.set('A', 'only');
  headers.delete('SET-COOKIE');
  headers.forEach((value, name, owner) => {
    console.log(name, value, owner === headers, owner.has(name));
  });
  console.log(headers, `${headers}`);
  await show('from a map', () => [...new Headers(new Map([['k', 'v']]))]);
  await show('changed while iterated', () => {
    const live = new Headers({ a: 1, c: 3 });
    return Array.from(live.keys(), (name) => (name === 'a' ? (live.append('b', 2) ?? name) : name));
  });
  await show('bad name', () => headers.set('a b', '1'));
  await show('bad name to get', () => headers.get(''));
  await show('line break', () => headers.append('a', 'x\r\ny'));
  await show('wide character', () => headers.append('a', 'a\u20ac'));
  await show('one argument', () => headers.append('a'));
  await show('long pair', () => new Headers([['a', 'b', 'c']]));
  await show('null', () => new Headers(null));
  await show('immutable', () => Response.error().headers.set('a', 'b'));
})();
