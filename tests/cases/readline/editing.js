const readline = require('node:readline');
const { PassThrough } = require('node:stream');

process.env.TERM = 'xterm';
const [UP, DOWN, LEFT] = ['\x1b[A', '\x1b[B', '\x1b[D'];
const completer = (line) => [
  ['apple', 'apply', '', 'banana'].filter((word) => word === '' || word.startsWith(line)),
  line,
];

function type(name, keys) {
  let screen = '';
  const output = Object.assign(new PassThrough(), {
    columns: 20,
    write: (text) => {
      screen += text;
    },
  });
  const rl = readline.createInterface({
    input: new PassThrough(),
    output,
    terminal: true,
    completer,
    history: ['two', 'one'],
  });
  rl.on('line', (line) => console.log('line', line)).on('close', () => console.log('close'));
  rl.prompt();
  for (const key of keys) rl.input.emit('data', key);
  console.log(name, JSON.stringify([rl.line, rl.cursor, rl.getCursorPos(), rl.history, screen]));
}

type('insert', ['ac', LEFT, 'b', '\r', '\n']);
type('delete', ['a😀b', LEFT, '\x7f', '\x04']);
type('words', ['one two.three', '\x1bb', '\x17', '\x01', '\x1bf', '\x1bd']);
type('kill and yank', ['ab', '\x15', 'cd', '\x01', '\x0b', '\x19', '\x1by']);
type('undo', ['a', 'b', '\x1f', '\x1f', '\x1e']);
type('history', [UP, UP, UP, DOWN, '\r']);
type('history by prefix', ['o', UP, DOWN]);
type('complete', ['a', '\t', '\t']);
type('wrap', [...'0123456789abcdef漢字x', '\x01']);
type('leave', ['\x04']);
