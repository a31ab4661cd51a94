// `Console`: a console over any writable streams.

const { initConsole, methods, STATE } = require('runtime/console');
const { validateInteger, validateObject, validateOneOf } = require('runtime/validate');

const MAX_GROUP_INDENTATION = 1000;

function writeLine(stream, line, ignoreErrors) {
  if (ignoreErrors) require('node/stdio/quiet').writeQuietly(stream, `${line}\n`);
  else stream.write(`${line}\n`);
}

function clearScreen(stream) {
  if (!stream.isTTY || process.env.TERM === 'dumb') return;
  const { clearScreenDown, cursorTo } = require('node/readline');
  cursorTo(stream, 0, 0);
  clearScreenDown(stream);
}

function validateWritable(stream, name) {
  if (typeof stream?.write !== 'function') {
    const message = `Console expects a writable stream instance for ${name}`;
    throw require('runtime/errors').codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
  }
}

/** `inspectOptions` is one object for both streams, or a Map from a stream to its own. */
function validateInspectOptions({ inspectOptions, colorMode }) {
  if (inspectOptions === undefined) return;
  validateObject(inspectOptions, 'options.inspectOptions');
  for (const options of inspectOptions instanceof Map ? inspectOptions.values() : [inspectOptions]) {
    if (options.colors !== undefined && colorMode !== undefined) {
      throw require('node/util/errors').incompatibleOptions('options.inspectOptions.color', 'colorMode');
    }
  }
}

function sinkOver(console, colorMode, inspectOptions) {
  const streamFor = (level) => (level === 'error' || level === 'warn' ? console._stderr : console._stdout);
  return {
    write: (level, line) => writeLine(streamFor(level), line, console._ignoreErrors),
    inspectOptions(level) {
      const stream = streamFor(level);
      const own = inspectOptions instanceof Map ? inspectOptions.get(stream) : inspectOptions;
      if (own?.colors !== undefined) return own;
      const colors = colorMode === 'auto' ? require('node/util/style').supportsColor(stream) : colorMode;
      return colors ? { ...own, colors } : own;
    },
    clear: () => clearScreen(console._stdout),
  };
}

// A function, since programs call it without `new`.
function Console(first, ...rest) {
  if (new.target === undefined) return new Console(first, ...rest);
  const isPositional = !first || typeof first.write === 'function';
  const options = isPositional ? { stdout: first, stderr: rest[0], ignoreErrors: rest[1] } : first;
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = 'auto', groupIndentation = 2 } = options;
  validateWritable(stdout, 'stdout');
  validateWritable(stderr, 'stderr');
  validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validateInteger(groupIndentation, 'groupIndentation', 0, MAX_GROUP_INDENTATION);
  validateInspectOptions(options);

  initConsole(this, sinkOver(this, colorMode, options.inspectOptions), this, groupIndentation);
  for (const [key, value] of Object.entries({
    _stdout: stdout,
    _stderr: stderr,
    _ignoreErrors: Boolean(ignoreErrors),
  })) {
    Object.defineProperty(this, key, { value, writable: true, configurable: true });
  }
}

Object.assign(Console.prototype, methods);
// The global console counts, though it does not inherit from this.
Object.defineProperty(Console, Symbol.hasInstance, { value: (instance) => instance?.[STATE] !== undefined });

module.exports = { Console, clearScreen, writeLine };
