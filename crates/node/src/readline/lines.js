// Cutting text into lines, whatever ends them and wherever the chunks break.

const { StringDecoder } = require('node/string_decoder');

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const UNUSUAL_END = /[\r\u2028\u2029]/;

/** Tells the LF of a CRLF that arrives in two parts from an empty line. */
class ReturnTracker {
  #seenAt = null;

  note(isReturn) {
    this.#seenAt = isReturn ? Date.now() : null;
  }

  isRecent(delay) {
    return this.#seenAt !== null && Date.now() - this.#seenAt <= delay;
  }
}

class LineSplitter {
  #decoder = new StringDecoder('utf8');
  #lastReturn = new ReturnTracker();
  /** What has come since the last line end. */
  rest = '';

  /** The lines that `chunk` completes. */
  split(chunk, crlfDelay) {
    const decoded = this.#decoder.write(chunk);
    if (decoded === '') return [];
    const text = decoded[0] === '\n' && this.#lastReturn.isRecent(crlfDelay) ? decoded.slice(1) : decoded;
    this.#lastReturn.note(text.endsWith('\r'));
    const lines = text.split(UNUSUAL_END.test(text) ? LINE_END : '\n');
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop();
    return lines;
  }
}

module.exports = { LINE_END, LineSplitter, ReturnTracker };
