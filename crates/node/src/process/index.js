// The `process` object. Every start pays for this file, so most members come from other files on first use.

const EventEmitter = require('node/events');
const { defineLazily, lazyObject } = native('builtins');
const natives = native('process');
const { launch } = require('node/process/options');
const { defineProperty } = Object;

const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = lazyObject(Process.prototype);
EventEmitter.call(process);
module.exports = process;

defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
process.platform = 'linux';
process.execPath = natives.execPath();
process.argv = [process.execPath, ...launch.args];
process.execArgv = launch.execArgs;

/** Members are copied whole, so a file may export getters and setters. */
function fromModule(id, names) {
  defineLazily(process, names, (name) =>
    defineProperty(process, name, Object.getOwnPropertyDescriptor(require(id), name)),
  );
}

fromModule('node/process/ticks', 'nextTick _tickCallback');
fromModule('node/process/exit', 'exit exitCode reallyExit _exiting');
fromModule('node/process/environment', 'env cwd chdir loadEnvFile');
fromModule('node/process/signals', 'kill _kill');
fromModule('node/process/replacement', 'execve');
fromModule('node/process/finalization', 'finalization');
fromModule('node/process/warnings', 'emitWarning');
fromModule(
  'node/process/uncaught',
  `setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback addUncaughtExceptionCaptureCallback
  _fatalException`,
);
fromModule(
  'node/process/facts',
  'arch argv0 pid ppid title version versions release config features allowedNodeEnvironmentFlags debugPort',
);
fromModule(
  'node/process/usage',
  `hrtime uptime cpuUsage threadCpuUsage resourceUsage memoryUsage constrainedMemory availableMemory
  getActiveResourcesInfo`,
);
fromModule(
  'node/process/identity',
  'umask getuid geteuid getgid getegid getgroups setuid seteuid setgid setegid setgroups initgroups',
);
fromModule(
  'node/process/members',
  `stdin stdout stderr openStdin abort getBuiltinModule ref unref sourceMapsEnabled setSourceMapsEnabled _rawDebug
  binding dlopen`,
);

const isSignal = (name) => typeof name === 'string' && name.startsWith('SIG');
process.on('warning', (warning) => require('node/process/warnings').print(warning));
process.on('removeListener', (name) => isSignal(name) && require('node/process/signals').stopListening(name));
process.on('newListener', (name) => isSignal(name) && require('node/process/signals').startListening(name));
