// The methods of a console (https://console.spec.whatwg.org/, with Node's output), over any destination.
//
// A sink has three methods. `level` is 'log', 'info', 'debug', 'warn' or 'error'.
//   write(level, line)     `line` has no final newline
//   inspectOptions(level)  options for `inspect`, or undefined for the defaults
//   clear()

const { formatList } = require('runtime/inspect/format');

const STATE = Symbol('console state');

/** `onMessage(level, args)`, once set, hears every message of every console. */
const listener = { onMessage: null };

function writeLine(state, level, line) {
  const { indent } = state;
  state.sink.write(level, indent === '' ? line : indent + line.replaceAll('\n', `\n${indent}`));
}

function formatFor(state, level, args) {
  if (args.length === 1 && typeof args[0] === 'string') return args[0];
  return formatList(state.sink.inspectOptions(level), args);
}

function print(state, level, args) {
  if (listener.onMessage !== null) listener.onMessage(level, args);
  writeLine(state, level, formatFor(state, level, args));
}

const timing = () => require('runtime/console/timing');

// Methods that print through `this.log`, `this.warn` or `this.error` do so because programs replace those.
const methods = {
  log(...args) {
    print(this[STATE], 'log', args);
  },
  info(...args) {
    print(this[STATE], 'info', args);
  },
  debug(...args) {
    print(this[STATE], 'debug', args);
  },
  warn(...args) {
    print(this[STATE], 'warn', args);
  },
  error(...args) {
    print(this[STATE], 'error', args);
  },
  dir(object, options) {
    const state = this[STATE];
    const settings = { customInspect: false, ...state.sink.inspectOptions('log'), ...options };
    writeLine(state, 'log', require('runtime/inspect').inspect(object, settings));
  },
  time(label = 'default') {
    timing().start(this[STATE].timers, `${label}`);
  },
  timeEnd(label = 'default') {
    const name = `${label}`;
    timing().report(this, this[STATE].timers, name, 'timeEnd', []);
    this[STATE].timers.delete(name);
  },
  timeLog(label = 'default', ...data) {
    timing().report(this, this[STATE].timers, `${label}`, 'timeLog', data);
  },
  trace(...args) {
    const holder = { name: 'Trace', message: formatFor(this[STATE], 'error', args) };
    Error.captureStackTrace(holder, methods.trace);
    this.error(holder.stack);
  },
  assert(condition, ...args) {
    if (condition) return;
    if (typeof args[0] === 'string') args[0] = `Assertion failed: ${args[0]}`;
    else args.unshift('Assertion failed');
    this.warn(...args);
  },
  clear() {
    this[STATE].sink.clear();
  },
  count(label = 'default') {
    const name = `${label}`;
    const { counts } = this[STATE];
    counts.set(name, (counts.get(name) ?? 0) + 1);
    this.log(`${name}: ${counts.get(name)}`);
  },
  countReset(label = 'default') {
    if (!this[STATE].counts.delete(`${label}`)) {
      require('runtime/platform').emitWarning(`Count for '${label}' does not exist`);
    }
  },
  group(...labels) {
    if (labels.length > 0) this.log(...labels);
    this[STATE].indent += this[STATE].indentStep;
  },
  groupEnd() {
    const state = this[STATE];
    state.indent = state.indent.slice(state.indentStep.length);
  },
  table(data, columns) {
    if (columns !== undefined) require('runtime/validate').validateArray(columns, 'properties');
    if (typeof data !== 'object' || data === null) this.log(data);
    else this.log(require('runtime/console/table').tabulate(data, columns, this[STATE].sink.inspectOptions('log')));
  },
};
methods.dirxml = methods.log;
methods.groupCollapsed = methods.group;

/** Makes `target` a console. It gets bound copies of the methods that `source` has, so they work detached. */
function initConsole(target, sink, source = methods, indentWidth = 2) {
  for (const name in methods) {
    target[name] = Object.defineProperty(source[name].bind(target), 'name', { value: name });
  }
  const state = { sink, indent: '', indentStep: ' '.repeat(indentWidth), counts: new Map(), timers: new Map() };
  Object.defineProperty(target, STATE, { value: state });
  return Object.defineProperty(target, Symbol.toStringTag, { value: 'console', configurable: true });
}

module.exports = { initConsole, listener, methods, STATE };
