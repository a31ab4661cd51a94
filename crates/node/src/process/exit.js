// The exit code and the `exit` event.

const process = require('node/process');

let exitCode;

module.exports = {
  _exiting: false,
  /** Set while the entry module waits on a top-level await: reports it, if the loop runs dry meanwhile. */
  reportUnsettledEntry: undefined,

  get exitCode() {
    return exitCode;
  },

  set exitCode(code) {
    const value = typeof code === 'string' && code !== '' && !Number.isNaN(+code) ? +code : (code ?? undefined);
    if (value !== undefined && !Number.isSafeInteger(value)) require('runtime/validate').validateInteger(value, 'code');
    exitCode = value === undefined ? undefined : value | 0;
  },

  /** Stops at once, and so never returns. */
  stop(code) {
    try {
      require('node/stdio').flush();
    } finally {
      native('process').stop(code | 0);
    }
  },

  emitNaturalExit() {
    if (module.exports.reportUnsettledEntry !== undefined && exitCode === undefined) {
      module.exports.reportUnsettledEntry();
      exitCode = 13;
    }
    process._exiting = true;
    process.emit('exit', exitCode ?? 0);
  },

  reallyExit: (code) => module.exports.stop(code),

  exit(code) {
    if (code !== undefined) process.exitCode = code;
    if (!process._exiting) {
      process._exiting = true;
      process.emit('exit', process.exitCode ?? 0);
    }
    process.reallyExit(process.exitCode ?? 0);
  },
};
