// `module.SourceMap`: looks positions up in a source map (ECMA-426).

const { validateObject } = require('runtime/validate');

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const DIGITS = new Int8Array(128).fill(-1);
for (let i = 0; i < BASE64.length; i++) DIGITS[BASE64.charCodeAt(i)] = i;
const CONTINUES = 32;
const NAME_FIELD = 4;

/** Adds a segment's numbers to the running `totals`, and returns how many it had. */
function addSegment(segment, totals) {
  let count = 0;
  let bits = 0;
  let shift = 0;
  for (let i = 0; i < segment.length; i++) {
    const digit = DIGITS[segment.charCodeAt(i)];
    if (!(digit >= 0)) return 0;
    bits |= (digit % CONTINUES) << shift;
    shift += 5;
    if (digit >= CONTINUES) continue;
    totals[count++] += bits & 1 ? -(bits >>> 1) : bits >>> 1;
    bits = 0;
    shift = 0;
  }
  return count;
}

/** An index map is made of sections, each a map of its own that starts at an offset. */
function decodeInto(entries, map, firstLine, firstColumn) {
  for (const { map: inner, offset } of map.sections ?? []) {
    decodeInto(entries, inner, firstLine + offset.line, offset.column + (offset.line === 0 ? firstColumn : 0));
  }
  const totals = new Int32Array(NAME_FIELD + 1);
  for (const [line, text] of (map.mappings ?? '').split(';').entries()) {
    totals[0] = line === 0 ? firstColumn : 0;
    for (const segment of text.split(',')) {
      const count = addSegment(segment, totals);
      if (count === 0) continue;
      const hasSource = count > 1;
      entries.push({
        generatedLine: firstLine + line,
        generatedColumn: totals[0],
        originalSource: hasSource ? map.sources?.[totals[1]] : undefined,
        originalLine: hasSource ? totals[2] : undefined,
        originalColumn: hasSource ? totals[3] : undefined,
        name: count > NAME_FIELD ? map.names?.[totals[NAME_FIELD]] : undefined,
      });
    }
  }
  return entries;
}

const compare = (entry, line, column) => entry.generatedLine - line || entry.generatedColumn - column;

function copyOf(payload) {
  return Object.fromEntries(
    Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );
}

class SourceMap {
  #payload;
  #lineLengths;
  #entries;

  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = lineLengths?.length > 0 ? [...lineLengths] : undefined;
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /** The last mapping at or before a position, counted from zero; `{}` when there is none. */
  findEntry(line, column) {
    this.#entries ??= decodeInto([], this.#payload, 0, 0).sort((a, b) =>
      compare(a, b.generatedLine, b.generatedColumn),
    );
    let low = 0;
    let high = this.#entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(this.#entries[middle], line, column) > 0) high = middle;
      else low = middle + 1;
    }
    return { ...this.#entries[low - 1] };
  }

  /** Counted from one, as in stack traces. */
  findOrigin(lineNumber, columnNumber) {
    const entry = this.findEntry(lineNumber - 1, columnNumber - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + lineNumber - entry.generatedLine,
      columnNumber: entry.originalColumn + columnNumber - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
