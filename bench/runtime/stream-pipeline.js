// Pushes objects through a map, a filter and a batching transform.
'use strict';
const N = Math.max(1, Math.round(1500000 * Number(process.argv[2] || 1)));
const { Readable, Transform, Writable, pipeline } = require('node:stream');
let i = 0,
  batch = [],
  count = 0,
  hash = 0;
pipeline(
  new Readable({
    objectMode: true,
    read() {
      this.push(i < N ? { id: i++ } : null);
    },
  }),
  new Transform({
    objectMode: true,
    transform(row, _, done) {
      done(null, { id: row.id, value: (row.id * 7) % 1000 });
    },
  }),
  new Transform({
    objectMode: true,
    transform(row, _, done) {
      if (row.value % 3) this.push(row);
      done();
    },
  }),
  new Transform({
    objectMode: true,
    transform(row, _, done) {
      if (batch.push(row) === 100) {
        this.push(batch);
        batch = [];
      }
      done();
    },
    flush(done) {
      done(null, batch);
    },
  }),
  new Writable({
    objectMode: true,
    write(rows, _, done) {
      for (const row of rows) hash = (Math.imul(hash, 31) + row.value) | 0;
      count += rows.length;
      setImmediate(done);
    },
  }),
  (err) => {
    if (err) throw err;
    console.log('stream-pipeline', count, hash >>> 0);
  },
);
