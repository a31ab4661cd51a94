// node:readline.

const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('node/readline/cursor');
const { BaseInterface, ask } = require('node/readline/interface');

function Interface(input, output, completer, terminal) {
  if (!(this instanceof Interface)) return new Interface(input, output, completer, terminal);
  BaseInterface.call(this, input, output, completer, terminal);
}
Object.setPrototypeOf(Interface, BaseInterface);
Object.setPrototypeOf(Interface.prototype, BaseInterface.prototype);

Object.assign(Interface.prototype, {
  question(query, options, callback) {
    const onAnswer = typeof options === 'function' ? options : callback;
    if (typeof onAnswer === 'function') ask(this, query, options?.signal, onAnswer);
  },

  /** A completer with two parameters answers by callback. */
  _complete(text, callback) {
    if (this.completer.length === 2) this.completer(text, callback);
    else callback(null, this.completer(text));
  },
});

Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = function question(query, options) {
  return require('node/readline/promises').Interface.prototype.question.call(this, query, options);
};

module.exports = {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface: (input, output, completer, terminal) => new Interface(input, output, completer, terminal),
  cursorTo,
  emitKeypressEvents: (stream, owner) => require('node/readline/keypress').emitKeypressEvents(stream, owner),
  moveCursor,
  get promises() {
    return require('node/readline/promises');
  },
};
