// The global console. It writes to the descriptors without making `process.stdout` and `process.stderr`.

const { defineLazily, lazyObject } = native('builtins');
const { initConsole } = require('runtime/console');
const { host } = require('runtime/inspect/format');
const { openedStream, writeText } = require('node/stdio');

const STDOUT = 1;
const STDERR = 2;
const IN_COLOR = { colors: true };

const streams = () => require('node/console/streams');
const descriptorFor = (level) => (level === 'error' || level === 'warn' ? STDERR : STDOUT);

/** By descriptor: the streams that the program assigned to `_stdout` and `_stderr`. */
const replacements = [undefined, undefined, undefined];
const isTerminal = [undefined, undefined, undefined];

const streamFor = (fd) => replacements[fd] ?? (fd === STDOUT ? process.stdout : process.stderr);

function wantsColor(fd) {
  const stream = replacements[fd] ?? openedStream(fd);
  if (stream === undefined) isTerminal[fd] ??= native('stdio').isTerminal(fd);
  const mayHaveColor = (stream === undefined ? isTerminal[fd] : stream.isTTY) || process.env.FORCE_COLOR !== undefined;
  return mayHaveColor && require('node/util/style').supportsColor(streamFor(fd));
}

const sink = {
  write(level, line) {
    const fd = descriptorFor(level);
    if (replacements[fd] === undefined && globalConsole._ignoreErrors) writeText(fd, `${line}\n`);
    else streams().writeLine(streamFor(fd), line, globalConsole._ignoreErrors);
  },
  inspectOptions: (level) => (wantsColor(descriptorFor(level)) ? IN_COLOR : undefined),
  clear: () => streams().clearScreen(streamFor(STDOUT)),
};

function streamProperty(fd) {
  return {
    get: () => streamFor(fd),
    set(stream) {
      replacements[fd] = stream;
    },
    configurable: true,
  };
}

/** These only ever speak to an attached debugger, so without one they do nothing, on Node too. */
const debuggerMethods = {
  profile() {},
  profileEnd() {},
  timeStamp() {},
  createTask: () => ({ run: (fn) => fn() }),
};

const globalConsole = initConsole(lazyObject({}), sink);
Object.defineProperties(globalConsole, {
  _stdout: streamProperty(STDOUT),
  _stderr: streamProperty(STDERR),
  _ignoreErrors: { value: true, writable: true, configurable: true },
});
defineLazily(globalConsole, 'Console', (name) => {
  const value = streams().Console;
  Object.defineProperty(globalConsole, name, { value, writable: true, enumerable: true, configurable: true });
});
host.cwd = () => process.cwd();

module.exports = Object.assign(globalConsole, debuggerMethods);
