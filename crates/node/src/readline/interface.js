// What the callback and the promise Interface share: reading lines, prompting and asking. Editing is in editor.js.

const EventEmitter = require('node/events');
const { LineSplitter } = require('node/readline/lines');
const { abortErrorOf, onAbort } = require('runtime/event/on-abort');
const {
  validateAbortSignal,
  validateArray,
  validateNumber,
  validateString,
  validateUint32,
} = require('runtime/validate');

const MIN_CRLF_DELAY = 100;

/** `{ splitter, editor, question, lines, removesDuplicates }`. */
const kState = Symbol('readline');

const errors = () => require('runtime/errors');
const screen = () => require('node/readline/screen');

function checkOptions({ completer, escapeCodeTimeout, history, historySize, signal, tabSize }) {
  if (tabSize !== undefined) validateUint32(tabSize, 'tabSize', 1);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw errors().invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  if (signal) validateAbortSignal(signal, 'options.signal');
  if (history !== undefined) validateArray(history, 'history');
  if (historySize !== undefined) validateNumber(historySize, 'size', 0);
  if (completer !== undefined && typeof completer !== 'function')
    throw errors().invalidArgValue('completer', completer);
}

function checkOpen(rl) {
  if (rl.closed) throw errors().codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

function connect(rl, signal) {
  const { input, output } = rl;
  const undo = [];
  const listen = (emitter, type, listener) => {
    emitter?.on(type, listener);
    undo.push(() => emitter?.removeListener(type, listener));
  };
  listen(input, 'error', (error) => rl.emit('error', error));
  if (rl.terminal) {
    require('node/readline/keypress').emitKeypressEvents(input, rl);
    listen(input, 'keypress', (text, key) => rl._ttyWrite(text, key));
    listen(output, 'resize', () => rl._refreshLine());
    rl._setRawMode(true);
  } else {
    listen(input, 'data', (chunk) => rl._normalWrite(chunk));
  }
  listen(input, 'end', () => {
    const unterminated = rl.terminal ? rl.line : rl[kState].splitter.rest;
    if (unterminated !== '') rl.emit('line', unterminated);
    rl.close();
  });
  if (signal?.aborted) process.nextTick(() => rl.close());
  else if (signal) undo.push(onAbort(signal, () => rl.close()));
  rl.once('close', () => {
    for (const step of undo) step();
  });
  input.resume();
}

function BaseInterface(input, output, completer, terminal) {
  const options = input?.input ? input : { input, output, completer, terminal };
  checkOptions(options);
  EventEmitter.call(this);
  Object.assign(this, {
    input: options.input,
    output: options.output,
    terminal: Boolean(options.terminal ?? options.output?.isTTY),
    completer: options.completer,
    isCompletionEnabled: true,
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: options.tabSize ?? 8,
    crlfDelay: Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0),
    history: options.history ?? [],
    historySize: options.historySize ?? 30,
    historyIndex: -1,
    line: '',
    cursor: 0,
    _prompt: options.prompt ?? '> ',
  });
  const removesDuplicates = Boolean(options.removeHistoryDuplicates);
  this[kState] = { splitter: new LineSplitter(), editor: null, question: null, lines: null, removesDuplicates };
  connect(this, options.signal);
}
Object.setPrototypeOf(BaseInterface, EventEmitter);
Object.setPrototypeOf(BaseInterface.prototype, EventEmitter.prototype);

function editorOf(rl) {
  rl[kState].editor ??= new (require('node/readline/editor').Editor)(rl);
  return rl[kState].editor;
}

/** Ends the open question, if there is one, and returns it. */
function takeQuestion(rl) {
  const { question } = rl[kState];
  if (question === null) return null;
  rl[kState].question = null;
  rl.setPrompt(question.promptBefore);
  question.stopWatchingSignal?.();
  return question;
}

/** Shows `query` and gives the next line to `onAnswer`. `onAborted` hears of an abort by `signal` or by the user. */
function ask(rl, query, signal, onAnswer, onAborted) {
  if (signal) validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) {
    onAborted?.(abortErrorOf(signal));
    return;
  }
  checkOpen(rl);
  if (rl[kState].question === null) {
    const withdraw = () => {
      takeQuestion(rl);
      rl.clearLine();
      onAborted?.(abortErrorOf(signal));
    };
    const stopWatchingSignal = signal ? onAbort(signal, withdraw) : undefined;
    rl[kState].question = { promptBefore: rl._prompt, onAnswer, onAborted, stopWatchingSignal };
    rl.setPrompt(query);
  }
  rl.prompt();
}

Object.defineProperty(BaseInterface.prototype, 'columns', {
  configurable: true,
  get() {
    return this.output?.columns || Infinity;
  },
});

Object.assign(BaseInterface.prototype, {
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || process.env.TERM === 'dumb') {
      this._writeToOutput(this._prompt);
      return;
    }
    if (!preserveCursor) this.cursor = 0;
    this._refreshLine();
  },

  write(text, key) {
    checkOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(text, key);
    else this._normalWrite(text);
  },

  pause() {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },

  /** Leaves the line on the screen as it is and starts an empty one below. */
  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    this.line = '';
    this.cursor = 0;
    this.prevRows = 0;
  },

  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], highWaterMark: 1024 };
    this[kState].lines ??= require('node/events/waiting').on(this, 'line', options, (args) => args[0]);
    return this[kState].lines;
  },

  [Symbol.dispose]() {
    this.close();
  },

  _normalWrite(chunk) {
    if (chunk === undefined) return;
    const lines = this[kState].splitter.split(chunk, this.crlfDelay);
    for (let i = 0; i < lines.length; i++) this._onLine(lines[i]);
  },

  _ttyWrite(text, key) {
    editorOf(this).press(text, key ?? {});
  },

  _onLine(line) {
    const question = takeQuestion(this);
    if (question) question.onAnswer(line);
    else this.emit('line', line);
  },

  _quit(keys) {
    this.close();
    takeQuestion(this)?.onAborted?.(new (errors().AbortError)(`Aborted with ${keys}`));
  },

  /** Returns the line to report. */
  _addHistory() {
    const { history, line } = this;
    if (this.historySize === 0 || line.trim() === '') return line;
    if (history[0] !== line) {
      const earlier = this[kState].removesDuplicates ? history.indexOf(line) : -1;
      if (earlier >= 0) history.splice(earlier, 1);
      if (history.unshift(line) > this.historySize) history.pop();
    }
    this.historyIndex = -1;
    this.emit('history', history);
    return line;
  },

  _writeToOutput(text) {
    validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** Returns the mode that it was in. */
  _setRawMode(isRaw) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(isRaw);
    return wasRaw;
  },

  _insertString(text) {
    editorOf(this).insert(text);
  },

  _refreshLine() {
    screen().redraw(this);
  },

  _moveCursor(distance) {
    screen().shiftCursor(this, distance);
  },

  _getDisplayPos(text) {
    return screen().positionAfter(text, this.columns, this.tabSize);
  },
});
BaseInterface.prototype._getCursorPos = BaseInterface.prototype.getCursorPos;

module.exports = { BaseInterface, ask };
