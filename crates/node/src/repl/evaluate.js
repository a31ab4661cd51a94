// The REPL's default `eval`: compiles what was typed, runs it, and awaits it if it uses `await`.

const vm = require('node/vm');

const { isIncomplete, wrapAwait } = native('repl');

/** What an `eval` function reports when the input so far is the beginning of something valid. */
class Recoverable extends SyntaxError {
  constructor(error) {
    super();
    this.err = error;
  }
}

/** Carries a thrown value that is falsy, which an error-first callback would take for success. */
class Thrown {
  constructor(value) {
    this.value = value;
  }
}

const OPENS_BRACE = /^\s*\{/;

/** The ways to read `code`, best first. At a prompt, `{ a: 1 }` means an object and not a block. */
const readingsOf = (code) => (OPENS_BRACE.test(code) && !/;\s*$/.test(code) ? [`(${code})`, code] : [code]);

function compile(code, filename, isStrict) {
  const options = { filename, importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  let failure;
  for (const reading of readingsOf(code)) {
    try {
      const wrapped = reading.includes('await') ? wrapAwait(reading) : '';
      // The second statement keeps the directive from being the result of a declaration.
      const prelude = isStrict ? "'use strict'; void 0; " : '';
      return { script: new vm.Script(prelude + (wrapped || reading), options), awaits: Boolean(wrapped) };
    } catch (error) {
      failure = error;
    }
  }
  // After a comma, a brace can only open an object.
  const mayGoOn = isIncomplete(code) || (OPENS_BRACE.test(code) && isIncomplete(`0,${code}`));
  throw mayGoOn ? new Recoverable(failure) : failure;
}

/** A script that was stopped inside a write leaves the stream waiting for the answer, and so mute. */
function answerCutWrite(stream) {
  const state = stream._writableState;
  if (!state?.writing || !state.sync) return;
  state.sync = false;
  state.onwrite();
}

function run(server, script, context) {
  const isBreakable = server.breakEvalOnSigint;
  // Only out of raw mode does Ctrl+C become a signal.
  const wasRaw = isBreakable && server._setRawMode(false);
  try {
    const options = { displayErrors: false, breakOnSigint: isBreakable };
    return server.useGlobal ? script.runInThisContext(options) : script.runInContext(context, options);
  } catch (error) {
    if (isBreakable) [server.output, process.stderr].forEach(answerCutWrite);
    throw error;
  } finally {
    if (wasRaw) server._setRawMode(true);
  }
}

function isValidSyntax(code) {
  try {
    return Boolean(compile(code, 'REPL', false));
  } catch {
    return false;
  }
}

/** `suspend(promise, onValue, onError)` keeps the server from reading on until the promise has settled. */
function evaluate(server, { code, context, filename, isStrict, suspend }, callback) {
  if (code.trim() === '') return callback(null);
  const fail = (error) => callback(error || new Thrown(error));
  let compiled;
  let result;
  try {
    compiled = compile(code, filename, isStrict);
    result = run(server, compiled.script, context);
  } catch (error) {
    return fail(error);
  }
  // The value comes boxed, so that a promise is shown and not awaited in its turn.
  return compiled.awaits ? suspend(result, (box) => callback(null, box?.value), fail) : callback(null, result);
}

module.exports = { Recoverable, Thrown, evaluate, isValidSyntax };
