const { SourceMap } = require('node:module');

const payload = { version: 3, sources: ['a.ts'], names: ['n'], mappings: 'AAAA,IAAIA;;EACA,gBAgBD;' };
const map = new SourceMap(payload, { lineLengths: [9] });
console.log(map.payload, map.lineLengths);
for (const [line, column] of [
  [-1, 0],
  [0, 0],
  [0, 5],
  [1, 0],
  [2, 3],
  [2, 99],
]) {
  console.log(JSON.stringify([map.findEntry(line, column), map.findOrigin(line + 1, column + 1)]));
}
const sections = [
  { offset: { line: 0, column: 0 }, map: payload },
  { offset: { line: 5, column: 0 }, map: { ...payload, sources: ['b.ts'] } },
];
console.log(new SourceMap({ version: 3, sections }).findEntry(5, 4));
