const readline = require('node:readline');
const { Writable } = require('node:stream');
const report = require('../stream/fixtures/report');

const output = new Writable({ write: (chunk, _, next) => next(console.log(JSON.stringify(`${chunk}`))) });

report({
  cursorTo: () => [readline.cursorTo(output, 2), readline.cursorTo(output, 2, 3), readline.cursorTo(null, 1)],
  moveCursor: () => [readline.moveCursor(output, -1, 2), readline.moveCursor(output, 0, 0)],
  clear: () => [
    ...[-1, 0, 1].map((direction) => readline.clearLine(output, direction)),
    readline.clearScreenDown(output),
  ],
  batch: () => new readline.promises.Readline(output).clearLine(0).rollback().cursorTo(0).moveCursor(1, -1).commit(),
  'row alone': () => readline.cursorTo(output, undefined, 1),
});
