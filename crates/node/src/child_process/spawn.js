// spawn and fork.

const { codedError } = require('runtime/errors');
const { validateAbortSignal, validateObject } = require('runtime/validate');
const { ChildProcess } = require('node/child_process/child');
const { pathOf, spawnOptionsOf, stdioListOf, validateLimits, withoutNulls } = require('node/child_process/command');
const { clearTimeout, setTimeout } = require('node/timers');

/** Followed by code, these would make a forked child run that code again and fork for ever. */
const EVAL_FLAG = /^(-e|-p|-pe|--eval|--print)(=|$)/;

function killOnAbort(child, signal, killSignal) {
  const { abortErrorOf, onAbort } = require('runtime/event/on-abort');
  function abort() {
    if (child.kill(killSignal)) child.emit('error', abortErrorOf(signal));
  }
  if (signal.aborted) process.nextTick(abort);
  else child.once('exit', onAbort(signal, abort));
}

function spawn(file, args, given) {
  const options = spawnOptionsOf(file, args, given);
  const { timeout, signal } = options;
  const killSignal = options.killSignal ?? undefined;
  validateLimits({ timeout, killSignal });
  validateAbortSignal(signal, 'options.signal');
  const child = new ChildProcess();
  child.spawn(options);
  if (timeout > 0 && child.pid !== undefined) {
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (signal) killOnAbort(child, signal, killSignal);
  return child;
}

function inheritedFlags() {
  const flags = process.execArgv;
  const isCode = (i) => EVAL_FLAG.exec(flags[i - 1])?.[2] === '' && !EVAL_FLAG.test(flags[i]);
  return flags.filter((flag, i) => !EVAL_FLAG.test(flag) && !isCode(i));
}

function forkStdioOf({ stdio, silent }) {
  if (!Array.isArray(stdio)) {
    return [...stdioListOf(typeof stdio === 'string' ? stdio : silent ? 'pipe' : 'inherit'), 'ipc'];
  }
  if (stdio.includes('ipc')) return stdio;
  const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
  throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
}

function fork(modulePath, second, third) {
  const path = pathOf(modulePath, 'modulePath');
  const [args, given] = second == null || Array.isArray(second) ? [second ?? [], third] : [[], second];
  if (given != null) validateObject(given, 'options');
  const options = { __proto__: null, ...given, shell: false };
  const execPath = withoutNulls(options.execPath || process.execPath, 'options.execPath');
  const flags = (options.execArgv || inheritedFlags()).map((flag, i) => withoutNulls(flag, `options.execArgv[${i}]`));
  options.stdio = forkStdioOf(options);
  return spawn(execPath, [...flags, path, ...args], options);
}

module.exports = { fork, spawn };
