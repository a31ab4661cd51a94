// printf-like formatting for `console` and `util.format`. Nearly every program runs this at start-up, so strings,
// numbers and booleans are handled here and everything else loads the inspector.

const defaults = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/** What the embedding knows and the inspector cannot: `cwd()` lets coloured stack traces dim that folder. */
const host = { cwd: null };

const inspect = (value, options) => require('runtime/inspect').inspect(value, options);

function numberText(value, options) {
  if (options?.numericSeparator ?? defaults.numericSeparator) {
    return inspect(value, { numericSeparator: true, colors: false });
  }
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : `${value}`;
}

/** An argument that no directive consumed. */
function argumentText(value, options) {
  if (typeof value === 'string') return value;
  if (options === undefined && !defaults.colors) {
    if (typeof value === 'number') return numberText(value, options);
    if (typeof value === 'boolean' || value === undefined || value === null) return `${value}`;
  }
  return inspect(value, options);
}

function directiveText(letter, value, options) {
  const type = typeof value;
  switch (letter) {
    case 's':
      if (type === 'number' || type === 'bigint') return numberText(value, options);
      if (type !== 'object' || value === null) return String(value);
      return require('runtime/inspect/directives').objectAsString(value, options);
    case 'd':
      if (type === 'symbol') return 'NaN';
      return numberText(type === 'bigint' ? value : Number(value), options);
    case 'i':
      if (type === 'symbol') return 'NaN';
      // biome-ignore lint/correctness/useParseIntRadix: %i reads a 0x prefix as hexadecimal
      return numberText(type === 'bigint' ? value : Number.parseInt(value), options);
    case 'f':
      return type === 'symbol' ? 'NaN' : numberText(Number.parseFloat(value), options);
    case 'j':
      return require('runtime/inspect/directives').asJson(value);
    case 'o':
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    case 'O':
      return inspect(value, options);
    default:
      return '';
  }
}

/** `options` are those of `inspect`, or undefined. */
function formatList(options, args) {
  if (args.length === 0) return '';
  const first = args[0];
  let text = '';
  let next = 1;
  if (typeof first === 'string' && args.length > 1) {
    let copied = 0;
    for (let at = first.indexOf('%'); at !== -1 && at + 1 < first.length; at = first.indexOf('%', at + 2)) {
      const letter = first[at + 1];
      if (letter !== '%' && (next === args.length || !'sdifjoOc'.includes(letter))) continue;
      text += first.slice(copied, at) + (letter === '%' ? '%' : directiveText(letter, args[next++], options));
      copied = at + 2;
    }
    text += first.slice(copied);
  } else {
    text = argumentText(first, options);
  }
  while (next < args.length) text += ` ${argumentText(args[next++], options)}`;
  return text;
}

function format(...args) {
  return formatList(undefined, args);
}

function formatWithOptions(inspectOptions, ...args) {
  if (typeof inspectOptions !== 'object' || inspectOptions === null) {
    throw require('runtime/errors').invalidArgType('inspectOptions', 'Object', inspectOptions);
  }
  return formatList(inspectOptions, args);
}

module.exports = { defaults, format, formatList, formatWithOptions, host };
