// exec and execFile: a child whose output is gathered for one callback.

const { codedError } = require('runtime/errors');
const { Buffer } = require('node/buffer');
const { DEFAULT_MAX_BUFFER, execArgumentsOf, shellOptionsOf, validateLimits } = require('node/child_process/command');
const { spawn } = require('node/child_process/spawn');
const { clearTimeout, setTimeout } = require('node/timers');

const PASSED_TO_SPAWN = ['argv0', 'cwd', 'env', 'gid', 'uid', 'shell', 'signal'];
const DEFAULTS = { encoding: 'utf8', timeout: 0, maxBuffer: DEFAULT_MAX_BUFFER, killSignal: 'SIGTERM' };

/** Gathers up to `maxBuffer` bytes of `stream`. Returns a function that gives them. */
function gather(stream, { encoding, maxBuffer }, onOverflow) {
  const isText = encoding !== 'buffer' && Buffer.isEncoding(encoding);
  const chunks = [];
  let room = maxBuffer ?? Infinity;
  if (isText) stream?.setEncoding(encoding);
  stream?.on('data', (chunk) => {
    const size = room === Infinity ? 0 : Buffer.byteLength(chunk, stream.readableEncoding);
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) onOverflow();
  });
  return () => (isText || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

function execFile(file, ...rest) {
  const { args, options: given, callback } = execArgumentsOf(...rest);
  const options = { __proto__: null, ...DEFAULTS, ...given };
  validateLimits(options);
  const child = spawn(file, args, Object.fromEntries(PASSED_TO_SPAWN.map((name) => [name, options[name]])));
  let failure = null;
  let isFinished = false;

  function stop(error) {
    failure ??= error;
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  function kill(error) {
    stop(error);
    child.kill(options.killSignal ?? undefined);
  }

  const [stdout, stderr] = ['stdout', 'stderr'].map((name) =>
    gather(child[name], options, () => {
      kill(codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`));
    }),
  );
  const timer = options.timeout > 0 ? setTimeout(kill, options.timeout, null) : undefined;

  function finish(code, signal) {
    if (isFinished) return;
    isFinished = true;
    clearTimeout(timer);
    if (!callback) return;
    const complaint = stderr();
    const cmd = [file, ...args].join(' ');
    if (code !== 0) {
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${complaint}`), {
        code,
        killed: child.killed,
        signal,
      });
    }
    if (failure) failure.cmd = cmd;
    callback(failure, stdout(), complaint);
  }

  return child.on('close', finish).on('error', (error) => {
    stop(error);
    finish();
  });
}

function exec(command, options, callback) {
  if (typeof options === 'function') return exec(command, undefined, options);
  return execFile(command, shellOptionsOf(command, options), callback);
}

/** `run` is `exec` or `execFile`, as `util.promisify` gives it. */
function runWithPromise(run, args) {
  const { promise, resolve, reject } = Promise.withResolvers();
  promise.child = run(...args, (error, stdout, stderr) => {
    if (error) reject(Object.assign(error, { stdout, stderr }));
    else resolve({ stdout, stderr });
  });
  return promise;
}

module.exports = { exec, execFile, runWithPromise };
