// Draws the table of `console.table`. A column is an array whose first cell is its heading.

const { classOf } = native('introspect');
const { inspect } = require('runtime/inspect');
const { previewIterator } = require('runtime/inspect/items');
const { isObject } = require('runtime/inspect/reflect');
const { displayWidth } = require('runtime/inspect/width');

function draw(columns) {
  const widths = columns.map((cells) => cells.reduce((widest, cell) => Math.max(widest, displayWidth(cell)), 0));
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const rows = columns[0].map((_, row) => {
    const cells = columns.map((column, i) => {
      const cell = column[row] ?? '';
      return cell + ' '.repeat(widths[i] - displayWidth(cell));
    });
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌', '┬', '┐'), rows[0], rule('├', '┼', '┤'), ...rows.slice(1), rule('└', '┴', '┘')].join('\n');
}

function iterationColumns(values, hasKeys, show) {
  const column = (heading, pick) => [heading, ...values.map((value, index) => show(pick(value, index)))];
  const positions = column('(iteration index)', (_, index) => index);
  if (!hasKeys) return [positions, column('Values', (value) => value)];
  return [positions, column('Key', (pair) => pair[0]), column('Values', (pair) => pair[1])];
}

function propertyColumns(data, wanted, show) {
  const names = Object.keys(data);
  const byKey = Object.create(null);
  const primitives = ['Values'];
  names.forEach((name, index) => {
    const item = data[name];
    const isPrimitive = !isObject(item) && typeof item !== 'function';
    if (isPrimitive && wanted === undefined) {
      primitives[index + 1] = show(item);
      return;
    }
    for (const key of wanted ?? Object.keys(item)) {
      byKey[key] ??= [`${key}`];
      if (!isPrimitive && Object.hasOwn(item, key)) byKey[key][index + 1] = show(item[key]);
    }
  });
  return [['(index)', ...names], ...Object.values(byKey), ...(primitives.length > 1 ? [primitives] : [])];
}

function tabulate(data, wantedColumns, inspectOptions) {
  const show = (value) => {
    const isCrowded =
      isObject(value) && !Array.isArray(value) && !ArrayBuffer.isView(value) && Object.keys(value).length > 2;
    return inspect(value, { depth: isCrowded ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...inspectOptions });
  };
  const kind = classOf(data);
  if (kind === 'Map' || kind === 'Set') return draw(iterationColumns([...data], kind === 'Map', show));
  if (kind === 'Map Iterator' || kind === 'Set Iterator') {
    const { isPairs, values } = previewIterator(data);
    const hasKeys = isPairs && kind === 'Map Iterator';
    return draw(iterationColumns(isPairs && !hasKeys ? values.flat() : values, hasKeys, show));
  }
  return draw(propertyColumns(data, wantedColumns, show));
}

module.exports = { tabulate };
