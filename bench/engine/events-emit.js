// Emits events to one and to several listeners while adding and removing others.
'use strict';
const N = Math.max(1, Math.round(10000000 * Number(process.argv[2] || 1)));
const { EventEmitter } = require('node:events');
let hash = 0,
  onces = 0;
const emitters = Array.from({ length: 16 }, (_, k) =>
  new EventEmitter()
    .on('one', (a) => {
      hash = (hash + a + k) | 0;
    })
    .on('many', (a, _b) => {
      hash = (Math.imul(hash, 31) + a) | 0;
    })
    .on('many', (_a, b) => {
      hash ^= b;
    })
    .on('many', () => {
      hash = (hash + k) | 0;
    }),
);
const once = () => {
  onces++;
};
for (let i = 0; i < N; i++) {
  const e = emitters[i & 15];
  if (i % 17 === 0) e.once('one', once);
  e.emit('one', i);
  e.emit('many', i, i >> 3);
}
console.log('events-emit', N, onces, hash >>> 0);
