const { stripVTControlCharacters, styleText } = require('node:util');
const attempt = require('./fixtures/attempt');

const style = (format, text) => styleText(format, text, { validateStream: false });
console.log([style('red', 'a'), style(['bold', 'grey'], 'a'), style('none', 'a'), style('#f08', 'a')]);
console.log([style('red', `a${style('blue', 'b')}c`), style('bold', `${style('dim', 'b')}c`)]);
console.log([styleText('red', 'not a terminal')]);
attempt(() => style('#12', 'a'));
attempt(() => style('crimson', 'a'));
attempt(() => style('red', 1));
attempt(() => styleText('red', 'a', { stream: {} }));
console.log([stripVTControlCharacters('\x1b[1;38;5;9ma\x1b[0m\x1b[2K\x1b]8;;http://a/b\x07link\x1b]8;;\x07')]);
