// Terminal colours by name, and which of them each kind of value gets. Programs may edit both tables.

const ALIASES = {
  grey: 'gray',
  blackBright: 'gray',
  bgGrey: 'bgGray',
  bgBlackBright: 'bgGray',
  faint: 'dim',
  crossedout: 'strikethrough',
  strikeThrough: 'strikethrough',
  crossedOut: 'strikethrough',
  conceal: 'hidden',
  swapColors: 'inverse',
  swapcolors: 'inverse',
  doubleUnderline: 'doubleunderline',
};

/** Each entry holds the SGR codes that turn it on and off. */
const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
};

function addRange(names, firstCode, offCode) {
  const list = names.split(' ');
  for (let i = 0; i < list.length; i++) colors[list[i]] = [firstCode + i, offCode];
}

addRange('black red green yellow blue magenta cyan white', 30, 39);
addRange('bgBlack bgRed bgGreen bgYellow bgBlue bgMagenta bgCyan bgWhite', 40, 49);
colors.framed = [51, 54];
colors.overlined = [53, 55];
addRange('gray redBright greenBright yellowBright blueBright magentaBright cyanBright whiteBright', 90, 39);
addRange(
  'bgGray bgRedBright bgGreenBright bgYellowBright bgBlueBright bgMagentaBright bgCyanBright bgWhiteBright',
  100,
  49,
);
for (const alias in ALIASES) {
  Object.defineProperty(colors, alias, {
    get: () => colors[ALIASES[alias]],
    set(codes) {
      colors[ALIASES[alias]] = codes;
    },
    configurable: true,
  });
}

function highlightRegExp(text) {
  return require('runtime/inspect/regexp').highlight(text, highlightRegExp.colors);
}
highlightRegExp.colors = ['green', 'red', 'yellow', 'cyan', 'magenta'];

const styles = {
  __proto__: null,
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: highlightRegExp,
  module: 'underline',
};

function inColor(text, name) {
  const codes = colors[name];
  return codes === undefined ? text : `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m`;
}

function paint(text, role) {
  const style = styles[role];
  return typeof style === 'function' ? style(text) : inColor(text, style);
}

const plain = (text) => text;

module.exports = { colors, inColor, paint, plain, styles };
