// `innerText`: the text as it would be shown, with line breaks around blocks and without what is hidden.

const { isRendered, styleOf } = require('browser/style/cascade');
const { insert, replaceAll } = require('browser/tree/mutation');
const { TYPE, htmlName } = require('browser/tree/names');
const { createFragment, createNode, createText } = require('browser/tree/records');

/** Stand-ins for a space that may collapse and for a line break that a block needs. */
const [SPACE, BREAK] = ['\ufdd0', '\ufdd1'];

function spaced(text, spacing) {
  if (spacing === 'pre-line') return text.replace(/[\t\f\r ]+/g, SPACE);
  return spacing.startsWith('pre') ? text : text.replace(/[\t\n\f\r ]+/g, SPACE);
}

function collect(element, outerSpacing, outerVisibility) {
  const spacing = styleOf(element, 'white-space', outerSpacing);
  const visibility = styleOf(element, 'visibility', outerVisibility);
  const isHidden = visibility === 'hidden' || visibility === 'collapse';
  const parts = element.children().map((child) => {
    if (child.type === TYPE.text) return isHidden ? '' : spaced(child.text, spacing);
    const display = child.type === TYPE.element ? styleOf(child, 'display') : 'none';
    if (display === 'none') return '';
    if (child.name.html === 'br') return '\n';
    const text = collect(child, spacing, visibility);
    if (display === 'table-cell') return text + (child.object.nextElementSibling === null ? '' : '\t');
    const gap =
      display.startsWith('inline') || display === 'contents' ? '' : BREAK.repeat(child.name.html === 'p' ? 2 : 1);
    return gap === '' ? text : `${SPACE}${gap}${SPACE}${text}${SPACE}${gap}${SPACE}`;
  });
  return parts.join('');
}

function renderedText(element) {
  if (!isRendered(element)) return element.text;
  const gapFor = (run) => (run.includes(BREAK) ? '\n'.repeat(run.includes(BREAK + BREAK) ? 2 : 1) : ' ');
  // Without the look-behind, the search would start again at each place in a long run of empty blocks.
  const trimmed = collect(element).replace(/^[\ufdd0\ufdd1]+|(?<![\ufdd0\ufdd1])[\ufdd0\ufdd1]+$/g, '');
  return trimmed.replace(/\ufdd0*([\n\t])\ufdd0*/g, '$1').replace(/[\ufdd0\ufdd1]+/g, gapFor);
}

function setRenderedText(element, text) {
  const { document } = element;
  const fragment = createFragment(document);
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (index > 0) insert(createNode(document, htmlName('br')), fragment, null);
    if (line !== '') insert(createText(document, line), fragment, null);
  }
  replaceAll(fragment, element);
}

module.exports = { renderedText, setRenderedText };
