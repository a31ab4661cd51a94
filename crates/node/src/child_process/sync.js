// spawnSync, execSync and execFileSync. Nothing else runs on this thread until the child has ended.

const { codedError, invalidArgType } = require('runtime/errors');
const { Buffer } = require('node/buffer');
const {
  commandOf,
  DEFAULT_MAX_BUFFER,
  execArgumentsOf,
  PIPE,
  shellOptionsOf,
  signalName,
  signalNumber,
  sourceOf,
  spawnError,
  spawnOptionsOf,
  stdioListOf,
  validateLimits,
} = require('node/child_process/command');

const { runToEnd } = native('child');

const SIGTERM = 15;

function inputOf({ input, encoding }) {
  if (!input) return new Uint8Array(0);
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string') return Buffer.from(input, encoding === 'buffer' ? undefined : encoding);
  throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

function decode(memory, encoding) {
  const bytes = Buffer.from(memory);
  return encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
}

function spawnSync(file, args, given) {
  const options = spawnOptionsOf(file, args, given);
  validateLimits(options);
  const stdio = stdioListOf(options.stdio || 'pipe');
  if (stdio.includes('ipc')) throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  const sources = stdio.map(sourceOf);
  if (options.input) sources[0] = PIPE;
  const maxBuffer = ('maxBuffer' in options ? options.maxBuffer : DEFAULT_MAX_BUFFER) || Infinity;
  const killSignal = options.killSignal == null ? SIGTERM : signalNumber(options.killSignal);
  const command = commandOf(options, options.envPairs, sources);
  const outcome = runToEnd(command, inputOf(options), options.timeout ?? 0, maxBuffer, killSignal);

  const [errno, pid, code, signal, captured] = typeof outcome === 'number' ? [outcome, 0] : outcome;
  const output = captured?.map((bytes, i) => (i > 0 && sources[i] === PIPE ? decode(bytes, options.encoding) : null));
  return {
    ...(errno !== 0 && { error: spawnError(errno, 'spawnSync', options.file, options.args) }),
    status: signal === 0 ? code : null,
    signal: signal ? (signalName(signal) ?? '') : null,
    output: output ?? null,
    pid,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/** Gives the child's stdout, or throws if it failed. */
function runChecked(file, args, options) {
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (result.error === undefined && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  const error = result.error ?? new Error(`Command failed: ${[options.argv0 || file, ...args].join(' ')}${complaint}`);
  throw Object.assign(error, result);
}

function execFileSync(file, ...rest) {
  const { args, options } = execArgumentsOf(...rest);
  return runChecked(file, args, options);
}

function execSync(command, options) {
  return runChecked(command, [], shellOptionsOf(command, options));
}

module.exports = { execFileSync, execSync, spawnSync };
