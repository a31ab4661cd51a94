// `util.parseArgs`: cuts a command line into tokens, then checks and collects them.

const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { validateArray, validateBoolean, validateObject, validateString } = require('runtime/validate');

const EVALUATING_FLAG = /^(?:-e|-p|-pe|--eval|--print)(?:=|$)/;
const NEGATION = 'no-';

/** Inherited properties are ignored throughout, so that a polluted prototype changes nothing. */
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);

const usageError = (kind, message) => codedError(TypeError, `ERR_PARSE_ARGS_${kind}`, message);

function validateDefault({ type, multiple, fallback }, name) {
  const validateOne = type === 'string' ? validateString : validateBoolean;
  if (!multiple) return validateOne(fallback, name);
  validateArray(fallback, name);
  for (const [index, item] of fallback.entries()) validateOne(item, `${name}[${index}]`);
}

function readOption(name, declared) {
  const path = `options.${name}`;
  validateObject(declared, path);
  const [type, short, multiple, fallback] = ['type', 'short', 'multiple', 'default'].map((key) => own(declared, key));
  const option = { name, type, short, multiple, fallback };
  if (type !== 'string' && type !== 'boolean') throw invalidArgType(`${path}.type`, "('string|boolean')", type);
  if (Object.hasOwn(declared, 'short')) {
    validateString(short, `${path}.short`);
    if (short.length !== 1) throw invalidArgValue(`${path}.short`, short, 'must be a single character');
  }
  if (Object.hasOwn(declared, 'multiple')) validateBoolean(multiple, `${path}.multiple`);
  if (fallback !== undefined) validateDefault(option, `${path}.default`);
  return option;
}

function readConfig(config) {
  const flag = (key, fallback) => {
    const value = own(config, key) ?? fallback;
    validateBoolean(value, key);
    return value;
  };
  const hasScript = !process.execArgv.some((arg) => EVALUATING_FLAG.test(arg));
  const args = own(config, 'args') ?? process.argv.slice(hasScript ? 2 : 1);
  validateArray(args, 'args');
  const strict = flag('strict', true);
  const declared = own(config, 'options') ?? {};
  const flags = {
    allowPositionals: flag('allowPositionals', !strict),
    wantsTokens: flag('tokens', false),
    allowNegative: flag('allowNegative', false),
  };
  validateObject(declared, 'options');
  const options = new Map(Object.entries(declared).map(([name, option]) => [name, readOption(name, option)]));
  return { args, strict, options, ...flags };
}

function tokenize(args, options) {
  const tokens = [];
  let index = 0;
  const takesValue = (name) => options.get(name)?.type === 'string';

  /** With no `attached` value, a string option takes the next argument. */
  function addOption(name, rawName, attached) {
    const token = { kind: 'option', name, rawName, index, value: attached, inlineValue: undefined };
    if (attached !== undefined) token.inlineValue = true;
    else if (takesValue(name) && (args[index + 1] ?? null) !== null) {
      token.value = args[++index];
      token.inlineValue = false;
    }
    tokens.push(token);
  }

  function addLong(arg) {
    const equals = arg.indexOf('=', 3);
    const rawName = equals === -1 ? arg : arg.slice(0, equals);
    addOption(rawName.slice(2), rawName, equals === -1 ? undefined : arg.slice(equals + 1));
  }

  function addShorts(arg) {
    for (let at = 1; at < arg.length; at++) {
      const name = options.values().find(({ short }) => short === arg[at])?.name ?? arg[at];
      const endsGroup = takesValue(name) && at + 1 < arg.length;
      addOption(name, `-${arg[at]}`, endsGroup ? arg.slice(at + 1) : undefined);
      if (endsGroup) return;
    }
  }

  for (let isTerminated = false; index < args.length; index++) {
    const arg = args[index];
    if (isTerminated || !looksLikeOption(arg)) tokens.push({ kind: 'positional', index, value: arg });
    else if (arg === '--') {
      tokens.push({ kind: 'option-terminator', index });
      isTerminated = true;
    } else if (arg[1] === '-') addLong(arg);
    else addShorts(arg);
  }
  return tokens;
}

const looksLikeOption = (arg) => typeof arg === 'string' && arg.length > 1 && arg[0] === '-';

function unknownOption({ rawName }, allowPositionals) {
  const advice = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
  return usageError('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? advice : ''}`);
}

function checkUsage(token, { options, allowNegative, allowPositionals }) {
  const { name, rawName, value } = token;
  const negated = allowNegative && name.startsWith(NEGATION) ? options.get(name.slice(NEGATION.length)) : undefined;
  const option = options.get(name) ?? (negated?.type === 'boolean' ? negated : undefined);
  if (option === undefined) throw unknownOption(token, allowPositionals);

  const spellings = `${option.short ? `-${option.short}, ` : ''}--${option.name}`;
  if (option.type === 'string' && typeof value !== 'string') {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spellings} <value>' argument missing`);
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw usageError('INVALID_OPTION_VALUE', `Option '${spellings}' does not take an argument`);
  }
  if (!token.inlineValue && looksLikeOption(value)) {
    const example = `'--${name}=-XYZ'${rawName.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    const lines = [
      `Option '${rawName}' argument is ambiguous.`,
      `Did you forget to specify the option argument for '${rawName}'?`,
      `To specify an option argument starting with a dash use ${example}.`,
    ];
    throw usageError('INVALID_OPTION_VALUE', lines.join('\n'));
  }
}

function store(token, values, { options, allowNegative }) {
  const isNegated = allowNegative && token.value === undefined && token.name.startsWith(NEGATION);
  if (isNegated) token.name = token.name.slice(NEGATION.length);
  const { name } = token;
  if (name === '__proto__') return;
  const value = token.value ?? !isNegated;
  if (!options.get(name)?.multiple) values[name] = value;
  else if (name in values) values[name].push(value);
  else values[name] = [value];
}

function parseArgs(config = {}) {
  const settings = readConfig(config);
  const tokens = tokenize(settings.args, settings.options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'option') {
      if (settings.strict) checkUsage(token, settings);
      store(token, values, settings);
    } else if (token.kind === 'positional') {
      if (!settings.allowPositionals) {
        const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
        throw usageError('UNEXPECTED_POSITIONAL', message);
      }
      positionals.push(token.value);
    }
  }
  for (const { name, fallback } of settings.options.values()) {
    if (fallback !== undefined && name !== '__proto__') values[name] ??= fallback;
  }
  return settings.wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
