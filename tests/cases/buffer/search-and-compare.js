const buffer = Buffer.from('abcabcé');
for (const needle of ['bc', '', 'é', 'x', 98, Buffer.from('ca')]) {
  console.log(
    [undefined, 2, -4, -99, 99]
      .map((from) => `${buffer.indexOf(needle, from)}/${buffer.lastIndexOf(needle, from)}`)
      .join(' '),
  );
}
console.log(
  buffer.indexOf('6263', 'hex'),
  Buffer.from('\u6100\0a', 'utf16le').indexOf('a', 'utf16le'),
  buffer.includes('ca'),
);
console.log(
  buffer.compare(Buffer.from('abd')),
  buffer.compare(Buffer.from('xbc'), 1, 3, 1, 3),
  buffer.equals(Buffer.from(buffer)),
);
console.log(
  ['b', 'ab', 'a', '']
    .map((text) => Buffer.from(text))
    .sort(Buffer.compare)
    .join(),
);
console.log(
  buffer.copy(buffer, 1, 0, 4),
  buffer.toString('latin1', 0, 6),
  buffer.copy(Buffer.alloc(2), 1),
  Buffer.from('abcdefgh').swap32().toString(),
);
