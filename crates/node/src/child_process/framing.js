// The two ways in which messages cross an IPC channel. `read` takes bytes as they come and gives whole messages.

const { Buffer } = require('node/buffer');

const NEWLINE = 10;
const LENGTH_BYTES = 4;

/** A line of JSON for each message. */
class JsonFraming {
  #partial = [];

  encode(message) {
    return `${JSON.stringify(message)}\n`;
  }

  read(bytes) {
    const end = bytes.lastIndexOf(NEWLINE);
    if (end === -1) {
      this.#partial.push(Buffer.from(bytes));
      return [];
    }
    const whole = Buffer.concat([...this.#partial, bytes.subarray(0, end)]);
    this.#partial = end + 1 < bytes.length ? [Buffer.from(bytes.subarray(end + 1))] : [];
    const lines = whole.toString().split('\n');
    return lines.map((line) => JSON.parse(line));
  }
}

/** A big-endian length, then the output of `v8.serialize`. */
class AdvancedFraming {
  #v8 = require('node/v8');
  #partial = [];
  #size = 0;
  #needed = LENGTH_BYTES;

  encode(message) {
    const body = this.#v8.serialize(message);
    const frame = Buffer.allocUnsafe(LENGTH_BYTES + body.length);
    frame.writeUInt32BE(body.length);
    frame.set(body, LENGTH_BYTES);
    return frame;
  }

  read(bytes) {
    const messages = [];
    this.#partial.push(Buffer.from(bytes));
    this.#size += bytes.length;
    if (this.#size < this.#needed) return messages;
    let rest = Buffer.concat(this.#partial);
    for (;;) {
      this.#needed = LENGTH_BYTES + (rest.length < LENGTH_BYTES ? 0 : rest.readUInt32BE());
      if (rest.length < this.#needed) break;
      messages.push(this.#v8.deserialize(rest.subarray(LENGTH_BYTES, this.#needed)));
      rest = rest.subarray(this.#needed);
    }
    this.#partial = [rest];
    this.#size = rest.length;
    return messages;
  }
}

const createFraming = (serialization) => (serialization === 'advanced' ? new AdvancedFraming() : new JsonFraming());

module.exports = { createFraming };
