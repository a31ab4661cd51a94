// Runs commands through the sync and callback forms, and pipes much data through a child.
const { execFile, execFileSync, spawn } = require('node:child_process');
const { logText, scaled } = require('../support');
let bytes = 0;
for (let i = scaled(60); i > 0; i--) bytes += execFileSync('/bin/echo', [i]).length;
const count = (data) => (bytes += data.length);
(function next(left) {
  if (left === 0) return pipeThroughCat();
  execFile('/bin/echo', [left], (_, text) => {
    count(text);
    next(left - 1);
  });
})(scaled(60));
function pipeThroughCat() {
  const cat = spawn('/bin/cat');
  cat.stdout.on('data', count).on('end', () => console.log(bytes));
  cat.stdin.end(logText(scaled(64 << 20)));
}
