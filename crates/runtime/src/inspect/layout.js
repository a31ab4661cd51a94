// Places an object's printed entries: on one line, one to a line, or in columns.

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOR_CODE = /\x1b\[\d\d?m/g;
const FEWEST_FOR_COLUMNS = 7;
const MOST_COLUMNS = 15;
const GAP = ', '.length;
/** A character cell's height over its width: the aim is a block that looks square. */
const CELL_ASPECT = 2.5;

/** Unlike `join`, which would copy a nested object's text again at every level around it. */
function concatenate(entries, separator) {
  let text = entries[0] ?? '';
  for (let i = 1; i < entries.length; i++) text += separator + entries[i];
  return text;
}

function fitsOnLine(entries, used, head, settings) {
  let length = used + entries.length;
  if (length + entries.length > settings.breakLength) return false;
  for (let i = 0; i < entries.length; i++) {
    length += settings.colors ? entries[i].replace(COLOR_CODE, '').length : entries[i].length;
  }
  return length <= settings.breakLength && !head.includes('\n');
}

/** One when the entries are too wide or too uneven to be worth aligning. */
function columnCount(widths, entryCount, indent, settings) {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < widths.length; i++) {
    total += widths[i] + GAP;
    widest = Math.max(widest, widths[i]);
  }
  const cell = widest + GAP;
  if (cell * 3 + indent >= settings.breakLength || (total / cell <= 5 && widest > 6)) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(CELL_ASPECT * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((settings.breakLength - indent) / cell), settings.compact * 4, MOST_COLUMNS);
}

function isNumeric(list, count) {
  for (let i = 0; i < count; i++) {
    if (typeof list[i] !== 'number' && typeof list[i] !== 'bigint') return false;
  }
  return true;
}

/** Joins short entries into rows. Numbers align right and all else left. */
function inColumns(entries, list, indent, settings) {
  const { displayWidth } = require('runtime/inspect/width');
  // "... 5 more items" gets a row of its own.
  const count = entries.length > settings.maxArrayLength ? entries.length - 1 : entries.length;
  const widths = [];
  for (let i = 0; i < count; i++) widths.push(displayWidth(entries[i]));
  const columns = columnCount(widths, entries.length, indent, settings);
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  for (let i = 0; i < count; i++) columnWidths[i % columns] = Math.max(columnWidths[i % columns], widths[i]);
  const alignRight = isNumeric(list, entries.length);
  const rows = [];
  let row = '';
  for (let i = 0; i < count; i++) {
    const padding = ' '.repeat(columnWidths[i % columns] - widths[i]);
    row += alignRight ? padding + entries[i] : entries[i];
    if (i % columns === columns - 1 || i === count - 1) {
      rows.push(row);
      row = '';
    } else {
      row += alignRight ? ', ' : `, ${padding}`;
    }
  }
  if (count < entries.length) rows.push(entries[count]);
  return rows;
}

/** `compact: true`: the head goes inside the brackets, and the closing one gets no line of its own. */
function arrangeTightly({ head, open, close }, entries, indent, settings) {
  const start = head === '' ? open : `${open} ${head}`;
  if (fitsOnLine(entries, 0, head, settings)) return `${start} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(indent + 2)}`;
  return `${start}${start.length === 1 ? ' ' : newline}${concatenate(entries, `,${newline}`)} ${close}`;
}

/** `height` is how many levels lie between this object and the last one that was opened inside it. */
function arrange(outline, entries, indent, height, settings) {
  const { compact } = settings;
  if (compact === true) return arrangeTightly(outline, entries, indent, settings);
  const { head, open, close, list } = outline;
  const start = head === '' ? open : `${head} ${open}`;
  let rows = entries;
  if (compact >= 1) {
    if (list !== null && entries.length >= FEWEST_FOR_COLUMNS) rows = inColumns(entries, list, indent, settings);
    const used = entries.length + indent + open.length + head.length + 10;
    if (rows.length === entries.length && height < compact && fitsOnLine(rows, used, head, settings)) {
      const line = rows.join(', ');
      if (!line.includes('\n')) return `${start} ${line} ${close}`;
    }
  }
  const newline = `\n${' '.repeat(indent)}`;
  return `${start}${newline}  ${concatenate(rows, `,${newline}  `)}${newline}${close}`;
}

const indentLines = (text, indent) => (indent === 0 ? text : text.replaceAll('\n', `\n${' '.repeat(indent)}`));

module.exports = { arrange, indentLines };
