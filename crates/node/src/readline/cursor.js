// Moving a terminal's cursor and clearing its screen: the ECMA-48 sequences, and functions that write them.

const CSI = '\x1b[';

function step(distance, backward, forward) {
  if (distance < 0) return `${CSI}${-distance}${backward}`;
  return distance > 0 ? `${CSI}${distance}${forward}` : '';
}

const sequences = {
  cursorTo: (x, y) => (typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`),
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  clearLine: (direction) => `${CSI}${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => `${CSI}0J`,
};

function send(stream, sequence, callback) {
  if (callback !== undefined) require('runtime/validate').validateFunction(callback, 'callback');
  if (stream !== null && stream !== undefined && sequence !== '') return stream.write(sequence, callback);
  if (callback) process.nextTick(callback, null);
  return true;
}

function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw require('runtime/errors').invalidArgValue('x', x);
  if (Number.isNaN(y)) throw require('runtime/errors').invalidArgValue('y', y);
  if (stream && typeof x !== 'number' && typeof y === 'number') {
    const message = 'Cannot set cursor row without setting its column';
    throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

module.exports = {
  sequences,
  cursorTo,
  moveCursor: (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback),
  clearLine: (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback),
  clearScreenDown: (stream, callback) => send(stream, sequences.clearScreenDown(), callback),
};
