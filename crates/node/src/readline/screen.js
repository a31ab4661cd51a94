// Drawing an Interface's prompt and line on a terminal, where they may wrap over several rows.

const { clearScreenDown, cursorTo, moveCursor } = require('node/readline/cursor');
const { displayWidth, stripEscapes } = require('runtime/inspect/width');

/** Where the cursor ends up after `text`, relative to where it began. */
function positionAfter(text, columns, tabSize) {
  let rows = 0;
  let offset = 0;
  for (const character of stripEscapes(text)) {
    if (character === '\n') {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (character === '\t') {
      offset += tabSize - (offset % tabSize);
    } else {
      const width = displayWidth(character);
      // A wide character does not fit in the last column and leaves it empty.
      offset += width === 2 && (offset + 1) % columns === 0 ? 3 : width;
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

function redraw(rl) {
  const { output } = rl;
  const text = rl._prompt + rl.line;
  const end = rl._getDisplayPos(text);
  const cursor = rl.getCursorPos();
  if (rl.prevRows > 0) moveCursor(output, 0, -rl.prevRows);
  cursorTo(output, 0);
  clearScreenDown(output);
  rl._writeToOutput(text);
  // A terminal does not open the next row until something is written to it.
  if (end.cols === 0) rl._writeToOutput(' ');
  cursorTo(output, cursor.cols);
  if (end.rows > cursor.rows) moveCursor(output, 0, cursor.rows - end.rows);
  rl.prevRows = cursor.rows;
}

function shiftCursor(rl, distance) {
  const from = rl.getCursorPos();
  rl.cursor = Math.min(Math.max(rl.cursor + distance, 0), rl.line.length);
  const to = rl.getCursorPos();
  if (to.rows === from.rows) moveCursor(rl.output, to.cols - from.cols, 0);
  else rl._refreshLine();
}

function clear(rl) {
  cursorTo(rl.output, 0, 0);
  clearScreenDown(rl.output);
  rl._refreshLine();
}

/** Lays `items` out in columns. An empty item separates groups. */
function tabulate(items, columns) {
  const cellWidth = items.reduce((widest, item) => Math.max(widest, displayWidth(item)), 0) + 2;
  const perRow = columns === Infinity ? 1 : Math.max(1, Math.floor(columns / cellWidth));
  let table = '\r\n';
  let row = [];
  const endRow = () => {
    const pad = (item, index) => (index < row.length - 1 ? item + ' '.repeat(cellWidth - displayWidth(item)) : item);
    table += `${row.map(pad).join('')}\r\n`;
    row = [];
  };
  for (const item of items) {
    if (item === '' || row.length === perRow) endRow();
    if (item === '') endRow();
    else row.push(item);
  }
  if (row.length === 0) return table;
  endRow();
  return `${table}\r\n`;
}

module.exports = { clear, positionAfter, redraw, shiftCursor, tabulate };
