// Spawns short-lived echo processes, four at a time, and collects their output.
'use strict';
const N = Math.max(1, Math.round(300 * Number(process.argv[2] || 1)));
const { spawn } = require('node:child_process');
const echo = (text) =>
  new Promise((resolve, reject) => {
    const child = spawn('/bin/echo', [text]);
    let out = '';
    child.stdout.on('data', (data) => {
      out += data;
    });
    child.on('error', reject).on('close', (code) => resolve([code, out]));
  });
let next = 0,
  ok = 0,
  sum = 0;
Promise.all(
  Array.from({ length: 4 }, async () => {
    while (next < N) {
      const [code, out] = await echo(String(next++));
      if (code === 0) ok++;
      sum += Number(out);
    }
  }),
).then(() => console.log('child-spawn', ok, sum));
