// Which class each node gets. A class's module loads when its first node is touched or its name is used.

const { stepsOf } = require('browser/html/define');
const { HTML, SHADOW_ROOT, SVG, TYPE } = require('browser/tree/names');

/** By module, `Name:element,element` for each class `HTMLNameElement`. With no list, the element is the name. */
const CLASSES = {
  'browser/dom/shadow': 'Slot',
  'browser/html/basic': `Base Body BR Data DataList Div DList:dl Head Heading:h1,h2,h3,h4,h5,h6 HR Html Legend LI Map Menu
    Meta Mod:del,ins OList:ol Paragraph:p Picture Pre Quote:blockquote,q Span Template Time Title UList:ul`,
  'browser/html/gauges': 'Meter Progress',
  'browser/html/iframe': 'IFrame',
  'browser/html/interactive': 'Details Dialog',
  'browser/html/links': 'Anchor:a Area',
  'browser/html/script': 'Script',
  'browser/html/table':
    'Table TableCaption:caption TableCell:td,th TableCol:col,colgroup TableRow:tr TableSection:tbody,tfoot,thead',
  'browser/forms/controls': 'Button FieldSet Label Output',
  'browser/forms/form': 'Form',
  'browser/forms/input': 'Input',
  'browser/forms/select': 'OptGroup Option Select',
  'browser/forms/textarea': 'TextArea',
  'browser/canvas/element': 'Canvas',
  'browser/canvas/image': 'Image:img',
  'browser/media/element': 'Audio Source Video',
  'browser/style/sheets': 'Link Style',
};

/** Elements whose class is HTMLElement itself. */
const PLAIN = new Set(
  `abbr address article aside b bdi bdo big center cite code dd dfn dt em embed figcaption figure font footer header hgroup
  i kbd main mark nav nobr noscript object rp rt ruby s samp search section small strike strong sub summary sup track tt u
  var wbr`.split(/\s+/),
);

const OTHER_NODES = {
  [TYPE.text]: ['browser/dom/leaves', 'Text'],
  [TYPE.instruction]: ['browser/dom/leaves', 'ProcessingInstruction'],
  [TYPE.comment]: ['browser/dom/leaves', 'Comment'],
  [TYPE.document]: ['browser/dom/document', 'HTMLDocument'],
  [TYPE.doctype]: ['browser/dom/leaves', 'DocumentType'],
  [TYPE.fragment]: ['browser/dom/leaves', 'DocumentFragment'],
  [SHADOW_ROOT]: ['browser/dom/shadow', 'ShadowRoot'],
};

/** By element name, its module and class. */
const byElement = new Map();
for (const [id, entries] of Object.entries(CLASSES)) {
  for (const entry of entries.split(/\s+/)) {
    const [name, elements = name.toLowerCase()] = entry.split(':');
    for (const element of elements.split(',')) byElement.set(element, [id, `HTML${name}Element`]);
  }
}

function locate({ number, type, namespace, local }) {
  if (type !== TYPE.element) return OTHER_NODES[number];
  if (namespace === SVG) return ['browser/html/element', local === 'svg' ? 'SVGSVGElement' : 'SVGElement'];
  if (namespace !== HTML) return ['browser/dom/element', 'Element'];
  return (
    byElement.get(local) ?? [
      'browser/html/element',
      PLAIN.has(local) || local.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement',
    ]
  );
}

function kindOf(name) {
  const [id, className] = locate(name);
  const Class = require(id)[className];
  return { prototype: Class.prototype, steps: stepsOf(Class) };
}

/** By class name, its module. */
const modulesByClass = new Map(Array.from(byElement.values(), ([id, className]) => [className, id]));

module.exports = { kindOf, modulesByClass };
