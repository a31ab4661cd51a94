// REPLServer: a readline Interface that evaluates what is typed and prints the result.

const { Interface } = require('node/readline');
const { commands, terminalCommands } = require('node/repl/commands');
const { createContext, defineUnderscores } = require('node/repl/context');
const { Recoverable, Thrown, evaluate } = require('node/repl/evaluate');
const { codedError, invalidState } = require('runtime/errors');
const { inspect } = require('runtime/inspect');
const { validateFunction } = require('runtime/validate');

const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
const REPL_MODE_STRICT = Symbol('repl-strict');

const CONTINUATION_PROMPT = '| ';
/** A dot that starts neither a number nor a spread. */
const COMMAND = /^\s*\.(?![.\d])(\S*)\s*(.*?)\s*$/;

const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true };

let evaluations = 0;

/** Takes the options object, or the positional arguments of Node's first releases. */
function optionsFrom(prompt, stream, evalFunction, useGlobal, ignoreUndefined, replMode) {
  const isOptions = typeof prompt === 'object' && prompt !== null;
  const options = isOptions
    ? { ...prompt }
    : { prompt, stream, eval: evalFunction, useGlobal, ignoreUndefined, replMode };
  if (options.breakEvalOnSigint && options.eval) {
    const message = 'Cannot specify both "breakEvalOnSigint" and "eval" for REPL';
    throw codedError(TypeError, 'ERR_INVALID_REPL_EVAL_CONFIG', message);
  }
  const source = options.stream ?? options.socket ?? process;
  options.input ??= source.stdin ?? source;
  options.output ??= source.stdout ?? source;
  return options;
}

/** Drops the frames below what the user typed, and all of a syntax error's. */
function trimStack(error) {
  const stack = error?.stack;
  if (typeof stack !== 'string') return;
  const lines = stack.split('\n');
  const firstFrame = lines.findIndex((line) => /^\s+at /.test(line));
  if (firstFrame < 0) return;
  const typedFrame = lines.findLastIndex((line) => /^\s+at REPL\d+:/.test(line));
  if (typedFrame < 0 && error.name !== 'SyntaxError') return;
  Reflect.set(error, 'stack', lines.slice(0, Math.max(firstFrame, typedFrame)).join('\n'));
}

class REPLServer extends Interface {
  #basePrompt;
  #handleError;
  /** The lines of an input that is not complete yet. */
  #unfinished = '';
  #wasJustInterrupted = false;
  /** While an `await` is in progress: `{ held, interrupt }`, with the input that has come since. */
  #suspension = null;

  constructor(...args) {
    const options = optionsFrom(...args);
    const { input, output, terminal, historySize, prompt = '> ' } = options;
    super({ input, output, terminal, historySize, prompt, completer: options.completer });
    this.#basePrompt = prompt;
    this.#handleError = options.handleError;
    this.completer ??= (line, callback) => callback(null, require('node/repl/completion').complete(this, line));
    this.useColors = Boolean(options.useColors ?? (this.terminal && output.hasColors?.()));
    this.useGlobal = Boolean(options.useGlobal);
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.breakEvalOnSigint = Boolean(options.breakEvalOnSigint);
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    this.editorMode = false;
    this.last = undefined;
    this.lastError = undefined;
    this.eval = options.eval ?? this.#defaultEval;
    this.writer = options.writer ?? writer;
    if (this.writer === writer) writer.options.colors = this.useColors;
    this.commands = { __proto__: null, ...commands, ...(this.terminal && terminalCommands) };

    this.resetContext();
    this.on('line', (line) => this.#whenFree(() => this.#takeLine(line)));
    this.on('close', () => this.#whenFree(() => this.emit('exit')));
    this.on('SIGINT', () => this.#onInterrupt());
    this.on('SIGCONT', () => this.displayPrompt(true));
    this.displayPrompt();
  }

  get inputStream() {
    return this.input;
  }

  get outputStream() {
    return this.output;
  }

  createContext() {
    return createContext(this);
  }

  resetContext() {
    this.context = this.createContext();
    this.lines = [];
    defineUnderscores(this);
    this.emit('reset', this.context);
  }

  defineCommand(keyword, command) {
    if (typeof command !== 'function') validateFunction(command?.action, 'cmd.action');
    this.commands[keyword] = typeof command === 'function' ? { action: command } : command;
  }

  setPrompt(prompt) {
    this.#basePrompt = prompt;
    super.setPrompt(prompt);
  }

  displayPrompt(preserveCursor) {
    if (this.closed) return;
    if (this.editorMode) super.setPrompt('');
    else super.setPrompt(this.#unfinished === '' ? this.#basePrompt : CONTINUATION_PROMPT);
    this.prompt(preserveCursor);
  }

  clearBufferedCommand() {
    this.#unfinished = '';
  }

  complete(line, callback) {
    this._complete(line, callback);
  }

  setupHistory(pathOrOptions = {}, callback = undefined) {
    const options = typeof pathOrOptions === 'string' ? { filePath: pathOrOptions } : pathOrOptions;
    this.historySize = options.size ?? this.historySize;
    if (options.filePath) require('node/repl/history').persistHistory(this, options.filePath);
    const onLoaded = callback ?? options.onHistoryFileLoaded;
    if (onLoaded) process.nextTick(onLoaded, null, this);
  }

  /** Waits a tick, so that the rest of the chunk that asked for it is still read. */
  close() {
    process.nextTick(() => super.close());
  }

  _ttyWrite(text, key = {}) {
    if (key.ctrl && key.name === 'c') super._ttyWrite(text, key);
    else this.#whenFree(() => this.#press(text, key));
  }

  #press(text, key) {
    if (!key.ctrl || key.name !== 'd' || (this.line !== '' && !this.editorMode)) {
      super._ttyWrite(text, key);
      return;
    }
    const lastLine = this.line;
    this.clearLine();
    if (this.editorMode) {
      this.editorMode = false;
      this._submit(lastLine);
    } else {
      this.close();
    }
  }

  #whenFree(step) {
    if (this.#suspension === null) step();
    else this.#suspension.held.push(step);
  }

  #suspend = (promise, onValue, onError) => {
    const suspension = { held: [], interrupt: null };
    const settleWith = (report) => (outcome) => {
      if (this.#suspension !== suspension) return;
      this.#suspension = null;
      report(outcome);
      for (const step of suspension.held) this.#whenFree(step);
    };
    suspension.interrupt = settleWith(onError);
    this.#suspension = suspension;
    promise.then(settleWith(onValue), settleWith(onError));
  };

  #defaultEval = (code, context, filename, callback) => {
    const isStrict = this.replMode === REPL_MODE_STRICT;
    evaluate(this, { code, context, filename, isStrict, suspend: this.#suspend }, callback);
  };

  #onInterrupt() {
    if (this.#suspension !== null) {
      const error = codedError(
        Error,
        'ERR_SCRIPT_EXECUTION_INTERRUPTED',
        'Script execution was interrupted by `SIGINT`',
      );
      error.stack = `${error}`;
      this.#suspension.interrupt(error);
      return;
    }
    const hadNothingToDrop = this.line === '' && this.#unfinished === '' && !this.editorMode;
    this.clearLine();
    if (hadNothingToDrop && this.#wasJustInterrupted) {
      this.close();
      return;
    }
    if (hadNothingToDrop) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    this.#wasJustInterrupted = hadNothingToDrop;
    this.editorMode = false;
    this.clearBufferedCommand();
    this.displayPrompt();
  }

  #takeLine(line) {
    this.#wasJustInterrupted = false;
    const [, keyword, argument] = COMMAND.exec(line) ?? [];
    if (this.editorMode) {
      this.#unfinished += `${line}\n`;
    } else if (keyword in this.commands) {
      this.commands[keyword].action.call(this, argument);
    } else if (keyword !== undefined && this.#unfinished === '') {
      this.output.write('Invalid REPL keyword\n');
      this.displayPrompt();
    } else {
      this._submit(line, true);
    }
  }

  /** Evaluates the unfinished lines and `text`. With `mayContinue`, an incomplete input waits for more. */
  _submit(text, mayContinue = false) {
    const code = `${this.#unfinished}${text}\n`;
    const onOutcome = (error, ...results) => {
      if (error instanceof Recoverable && mayContinue) {
        this.#unfinished = code;
        this.displayPrompt();
        return;
      }
      this.clearBufferedCommand();
      this.lines.push(code.slice(0, -1));
      if (error instanceof Thrown) this.reportError(error.value);
      else if (error) this.reportError(error instanceof Recoverable ? error.err : error);
      else this.#print(results);
    };
    this.eval(code, this.context, `REPL${++evaluations}`, onOutcome);
  }

  /** `results` is empty if there is nothing to show, which differs from showing `undefined`. */
  #print(results) {
    if (results.length > 0 && !(this.ignoreUndefined && results[0] === undefined)) {
      this.last = results[0];
      try {
        this.output.write(`${this.writer(this.last)}\n`);
      } catch (error) {
        this.reportError(error);
        return;
      }
    }
    this.displayPrompt();
  }

  /** Shows an error as uncaught, and prompts again. */
  reportError(error) {
    const verdict = this.#handleError ? this.#handleError(error) : 'print';
    if (verdict === 'ignore') return;
    if (verdict === 'unhandled') throw error;
    if (verdict !== 'print')
      throw invalidState(`handleError must return "ignore", "print" or "unhandled", not ${verdict}`);
    this.lastError = error;
    const isError = native('introspect').classOf(Object(error)) === 'Error';
    if (isError) trimStack(error);
    const shown = this.writer(error);
    // `inspect` puts brackets around an error that has no frames.
    const text = isError ? shown.replace(/^\[(.*?)\](?= \{$|$)/ms, '$1') : shown;
    this.output.write(`Uncaught${!isError && text.includes('\n') ? ':\n' : ' '}${text}\n`);
    this.displayPrompt(true);
  }
}

module.exports = { REPLServer, REPL_MODE_SLOPPY, REPL_MODE_STRICT, writer };
