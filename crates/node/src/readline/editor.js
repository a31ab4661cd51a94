// Line editing on a terminal, with Emacs keys. The text and the cursor stay on the Interface, where programs read and
// set them, and output goes through its underscored methods, which programs replace (to hide a password, say).

const { LINE_END, ReturnTracker } = require('node/readline/lines');
const screen = require('node/readline/screen');

const UNDO_LIMIT = 2048;
const KILL_RING_LIMIT = 32;

/** How many code units each kind of step covers, given the text before or after the cursor. */
const characterBefore = (text) => (text.codePointAt(text.length - 2) > 0xffff ? 2 : 1);
const characterAfter = (text) => (text.codePointAt(0) > 0xffff ? 2 : 1);
const wordAfter = (text) => /^(?:\s+|[^\w\s]+|\w+)?\s*/.exec(text)[0].length;

function wordBefore(text) {
  let start = text.trimEnd().length;
  const sameKind = /\w/.test(text.charAt(start - 1)) ? /\w/ : /[^\w\s]/;
  while (start > 0 && sameKind.test(text[start - 1])) start--;
  return text.length - start;
}

function commonPrefix(items) {
  return items.reduce((prefix, item) => {
    let length = 0;
    while (length < prefix.length && prefix[length] === item[length]) length++;
    return prefix.slice(0, length);
  }, items[0] ?? '');
}

function pushBounded(stack, item, limit) {
  if (stack.push(item) > limit) stack.shift();
}

const BINDINGS = {
  __proto__: null,
  return: 'acceptReturn',
  enter: 'acceptNewline',
  tab: 'complete',
  backspace: 'deleteBackward',
  delete: 'deleteForward',
  left: 'backward',
  right: 'forward',
  home: 'toStart',
  end: 'toEnd',
  up: 'searchOlder',
  down: 'searchNewer',
  'ctrl-a': 'toStart',
  'ctrl-b': 'backward',
  'ctrl-c': 'interrupt',
  'ctrl-d': 'deleteOrClose',
  'ctrl-e': 'toEnd',
  'ctrl-f': 'forward',
  'ctrl-h': 'deleteBackward',
  'ctrl-k': 'killToEnd',
  'ctrl-l': 'clearScreen',
  'ctrl-n': 'recallNewer',
  'ctrl-p': 'recallOlder',
  'ctrl-u': 'killToStart',
  'ctrl-w': 'deleteWordBackward',
  'ctrl-y': 'yank',
  'ctrl-z': 'suspend',
  'ctrl-backspace': 'deleteWordBackward',
  'ctrl-delete': 'deleteWordForward',
  'ctrl-left': 'wordBackward',
  'ctrl-right': 'wordForward',
  'ctrl-shift-backspace': 'killToStart',
  'ctrl-shift-delete': 'killToEnd',
  'meta-b': 'wordBackward',
  'meta-d': 'deleteWordForward',
  'meta-f': 'wordForward',
  'meta-y': 'yankOlder',
  'meta-backspace': 'deleteWordBackward',
  'meta-delete': 'deleteWordForward',
};

/** The commands that need no cursor movement, and so work when TERM is "dumb". */
const DUMB_COMMANDS = new Set(['acceptReturn', 'acceptNewline', 'interrupt', 'deleteOrClose']);

function commandFor({ name, sequence, ctrl, meta, shift }) {
  if (sequence === '\x1f') return 'undo';
  if (sequence === '\x1e') return 'redo';
  if (ctrl) return BINDINGS[shift ? `ctrl-shift-${name}` : `ctrl-${name}`];
  return BINDINGS[meta ? `meta-${name}` : name];
}

class Editor {
  #rl;
  #isDumb = process.env.TERM === 'dumb';
  #lastCommand;
  #lastReturn = new ReturnTracker();
  #undoStack = [];
  #redoStack = [];
  /** Newest last. */
  #killRing = [];
  /** What Up and Down look for: the text before the cursor when the first of them was pressed. */
  #searchPrefix = null;

  constructor(rl) {
    this.#rl = rl;
  }

  press(text, key) {
    let command = commandFor(key);
    if (this.#isDumb && !DUMB_COMMANDS.has(command)) command = undefined;
    if (command === 'complete' && !(this.#rl.completer && this.#rl.isCompletionEnabled)) command = undefined;
    if (command !== 'searchOlder' && command !== 'searchNewer') this.#endSearch();
    if (command !== 'acceptNewline') this.#lastReturn.note(command === 'acceptReturn');

    if (command !== undefined) this[command]();
    else if (typeof text === 'string' && text !== '' && !key.ctrl && !key.meta) this.#type(text);
    this.#lastCommand = command;
  }

  get #before() {
    return this.#rl.line.slice(0, this.#rl.cursor);
  }

  get #after() {
    return this.#rl.line.slice(this.#rl.cursor);
  }

  #type(text) {
    text.split(LINE_END).forEach((piece, index) => {
      if (index > 0) this.acceptReturn();
      this.#rl._insertString(piece);
    });
  }

  #snapshot() {
    return { line: this.#rl.line, cursor: this.#rl.cursor };
  }

  /** Sets the line to `before + after`, with the cursor between them. */
  #change(before, after) {
    pushBounded(this.#undoStack, this.#snapshot(), UNDO_LIMIT);
    this.#rl.line = before + after;
    this.#rl.cursor = before.length;
  }

  #rewrite(before, after) {
    this.#change(before, after);
    this.#rl._refreshLine();
  }

  insert(text) {
    const rl = this.#rl;
    if (this.#after !== '') {
      this.#rewrite(this.#before + text, this.#after);
      return;
    }
    // A paste is echoed without measuring the line after each character, which would take quadratic time.
    const rowsBefore = rl.isCompletionEnabled && !this.#isDumb ? rl.getCursorPos().rows : undefined;
    this.#change(rl.line + text, '');
    if (rowsBefore !== undefined && rl.getCursorPos().rows > rowsBefore) rl._refreshLine();
    else rl._writeToOutput(text);
  }

  acceptReturn() {
    const rl = this.#rl;
    const line = rl._addHistory();
    this.#undoStack = [];
    this.#redoStack = [];
    rl.clearLine();
    rl._onLine(line);
  }

  acceptNewline() {
    const endsCrlf = this.#lastReturn.isRecent(this.#rl.crlfDelay);
    this.#lastReturn.note(false);
    if (!endsCrlf) this.acceptReturn();
  }

  backward() {
    this.#rl._moveCursor(-characterBefore(this.#before));
  }

  forward() {
    this.#rl._moveCursor(characterAfter(this.#after));
  }

  wordBackward() {
    this.#rl._moveCursor(-wordBefore(this.#before));
  }

  wordForward() {
    this.#rl._moveCursor(wordAfter(this.#after));
  }

  toStart() {
    this.#rl._moveCursor(-Infinity);
  }

  toEnd() {
    this.#rl._moveCursor(Infinity);
  }

  #deleteBefore(measure) {
    const before = this.#before;
    if (before !== '') this.#rewrite(before.slice(0, before.length - measure(before)), this.#after);
  }

  #deleteAfter(measure) {
    const after = this.#after;
    if (after !== '') this.#rewrite(this.#before, after.slice(measure(after)));
  }

  deleteBackward() {
    this.#deleteBefore(characterBefore);
  }

  deleteForward() {
    this.#deleteAfter(characterAfter);
  }

  deleteWordBackward() {
    this.#deleteBefore(wordBefore);
  }

  deleteWordForward() {
    this.#deleteAfter(wordAfter);
  }

  #keepForYank(text) {
    if (text !== '' && text !== this.#killRing.at(-1)) pushBounded(this.#killRing, text, KILL_RING_LIMIT);
  }

  killToStart() {
    this.#keepForYank(this.#before);
    this.#rewrite('', this.#after);
  }

  killToEnd() {
    this.#keepForYank(this.#after);
    this.#rewrite(this.#before, '');
  }

  yank() {
    if (this.#killRing.length > 0) this.#rl._insertString(this.#killRing.at(-1));
  }

  /** Swaps what was just yanked for the kill before it. */
  yankOlder() {
    if (this.#killRing.length < 2 || (this.#lastCommand !== 'yank' && this.#lastCommand !== 'yankOlder')) return;
    const yanked = this.#killRing.pop();
    this.#killRing.unshift(yanked);
    this.#rewrite(this.#before.slice(0, -yanked.length) + this.#killRing.at(-1), this.#after);
  }

  #restore(from, to) {
    if (from.length === 0) return;
    to.push(this.#snapshot());
    Object.assign(this.#rl, from.pop());
    this.#rl._refreshLine();
  }

  undo() {
    this.#restore(this.#undoStack, this.#redoStack);
  }

  redo() {
    this.#restore(this.#redoStack, this.#undoStack);
  }

  /** Shows the next entry in `direction` that starts with `prefix`; past either end, the prefix alone. */
  #recall(direction, prefix) {
    const rl = this.#rl;
    const { history } = rl;
    let index = rl.historyIndex + direction;
    if (history.length === 0 || index < -1 || index > history.length) return;
    while (index in history && (history[index] === rl.line || !history[index].startsWith(prefix))) index += direction;
    rl.historyIndex = index;
    this.#rewrite(history[index] ?? prefix, '');
  }

  recallOlder() {
    this.#recall(1, '');
  }

  recallNewer() {
    this.#recall(-1, '');
  }

  searchOlder() {
    this.#searchPrefix ??= this.#before;
    this.#recall(1, this.#searchPrefix);
  }

  searchNewer() {
    this.#searchPrefix ??= this.#before;
    this.#recall(-1, this.#searchPrefix);
  }

  #endSearch() {
    const rl = this.#rl;
    if (this.#searchPrefix !== null && rl.historyIndex === rl.history.length) rl.historyIndex = -1;
    this.#searchPrefix = null;
  }

  complete() {
    const rl = this.#rl;
    const isSecondTab = this.#lastCommand === 'complete';
    rl.pause();
    rl._complete(this.#before, (error, answer) => {
      if (rl.closed) return;
      rl.resume();
      if (error) rl._writeToOutput(`Tab completion error: ${require('runtime/inspect').inspect(error)}`);
      else if (answer?.[0]?.length > 0) this.#applyCompletions(answer[0], answer[1] ?? '', isSecondTab);
    });
  }

  /** `typed` is the part of the line that the `candidates` would replace. */
  #applyCompletions(candidates, typed, isSecondTab) {
    const rl = this.#rl;
    const agreed = commonPrefix(candidates.filter(Boolean));
    if (agreed.length > typed.length && agreed.startsWith(typed)) {
      rl._insertString(agreed.slice(typed.length));
    } else if (!typed.startsWith(agreed)) {
      this.#rewrite(rl.line.slice(0, rl.cursor - typed.length) + agreed, this.#after);
    } else if (isSecondTab) {
      rl._writeToOutput(screen.tabulate(candidates, rl.columns));
      rl._refreshLine();
    }
  }

  clearScreen() {
    screen.clear(this.#rl);
  }

  interrupt() {
    if (!this.#rl.emit('SIGINT')) this.#rl._quit('Ctrl+C');
  }

  deleteOrClose() {
    if (this.#rl.line === '' || this.#isDumb) this.#rl._quit('Ctrl+D');
    else this.deleteForward();
  }

  suspend() {
    const rl = this.#rl;
    if (rl.emit('SIGTSTP')) return;
    process.once('SIGCONT', () => {
      if (!rl.paused) {
        rl.pause();
        rl.emit('SIGCONT');
      }
      rl._setRawMode(true);
      rl._refreshLine();
    });
    rl._setRawMode(false);
    process.kill(process.pid, 'SIGTSTP');
  }
}

module.exports = { Editor };
