// node:readline/promises.

const { sequences } = require('node/readline/cursor');
const { BaseInterface, ask } = require('node/readline/interface');
const { validateBoolean, validateInteger } = require('runtime/validate');

class Interface extends BaseInterface {
  question(query, options = undefined) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  }

  async _complete(text, callback) {
    let answer;
    try {
      answer = await this.completer(text);
    } catch (error) {
      callback(error);
      return;
    }
    callback(null, answer);
  }
}

/** Cursor movements that are collected and then written together. */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  constructor(stream, options = undefined) {
    if (!require('node/stream/status').isWritable(stream)) {
      throw require('runtime/errors').invalidArgType('stream', 'Writable', stream);
    }
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    validateBoolean(this.#autoCommit, 'options.autoCommit');
  }

  #add(sequence) {
    if (this.#autoCommit) process.nextTick(() => this.#stream.write(sequence));
    else this.#pending += sequence;
    return this;
  }

  cursorTo(x, y = undefined) {
    validateInteger(x, 'x');
    validateInteger(y ?? 0, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    return new Promise((resolve) => {
      this.#stream.write(this.#pending, resolve);
      this.rollback();
    });
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

module.exports = {
  Interface,
  Readline,
  createInterface: (input, output, completer, terminal) => new Interface(input, output, completer, terminal),
};
