// The depth of colour follows the environment.
const { isatty, WriteStream } = require('node:tty');

const { getColorDepth, hasColors } = WriteStream.prototype;
for (const env of [
  {},
  { FORCE_COLOR: '' },
  { FORCE_COLOR: '0', TERM: 'xterm' },
  { FORCE_COLOR: '3' },
  { NO_COLOR: '1', TERM: 'xterm' },
  { TERM: 'dumb', COLORTERM: '1' },
  { TERM: 'xterm-256color' },
  { TERM: 'linux' },
  { COLORTERM: 'truecolor' },
  { CI: '1', TERM: 'xterm' },
  { CI: '1', GITLAB_CI: '1' },
]) {
  console.log(env, getColorDepth(env), hasColors(env), hasColors(256, env));
}
console.log([-1, 1.5, '1', 9999].map(isatty));
