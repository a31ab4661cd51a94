// Every short path of a few kinds of segment, through the functions that resolve them.
const { createHash } = require('node:crypto');
const path = require('node:path');

const segments = ['', '.', '..', 'a', 'ab', '...', '世'];
const longer = (paths) => paths.flatMap((start) => segments.map((segment) => `${start}/${segment}`));
const short = [...segments, ...longer(segments)];
const all = [...short, ...longer(longer(segments)), ...longer(longer(longer(segments)))];
const digest = (results) => createHash('sha256').update(results.join('\n')).digest('hex').slice(0, 16);

console.log(path.normalize('../a/../../b/./'), path.normalize('/../a//b/..'), path.relative('/a/b', '/ab'));
console.log('normalize', digest(all.map((each) => path.normalize(each))));
console.log('resolve', digest(all.map((each) => path.resolve('/base', each))));
console.log('relative', digest(short.flatMap((from) => short.map((to) => path.relative(`/a/${from}`, `/${to}`)))));
