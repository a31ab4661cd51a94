// The names of elements and attributes, each with the number by which the tree knows it.

const { describeName, internName, setNoticedNames } = native('tree');

const HTML = 'http://www.w3.org/1999/xhtml';
const SVG = 'http://www.w3.org/2000/svg';
const XML = 'http://www.w3.org/XML/1998/namespace';
const XMLNS = 'http://www.w3.org/2000/xmlns/';

/** A node's type is also the number of its name, unless it is an element. A shadow root passes for a fragment. */
const TYPE = { element: 1, attribute: 2, text: 3, instruction: 7, comment: 8, document: 9, doctype: 10, fragment: 11 };
const SHADOW_ROOT = 12;

/** Elements that act by themselves, so they get a record as soon as they are made or connected. Custom ones do too. */
setNoticedNames('audio base body details iframe img link script slot source style video');

const byNumber = [];
const htmlNames = new Map();
const plainNames = new Map();

const asciiLower = (text) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
const asciiUpper = (text) => text.replace(/[a-z]+/g, (run) => run.toUpperCase());

function nameOf(number) {
  if (byNumber[number] !== undefined) return byNumber[number];
  const [namespace, prefix, local] = describeName(number);
  const qualified = prefix === '' ? local : `${prefix}:${local}`;
  byNumber[number] = {
    number,
    type: number > SHADOW_ROOT ? TYPE.element : Math.min(number, TYPE.fragment),
    namespace: namespace || null,
    prefix: prefix || null,
    local,
    qualified,
    upper: asciiUpper(qualified),
    /** The local name of an HTML element, and otherwise empty. */
    html: namespace === HTML ? local : '',
    isHandler: namespace === '' && local.startsWith('on'),
    /** The realm that last made such a node, and the kind that it gave it. */
    realm: null,
    kind: null,
  };
  return byNumber[number];
}

const nameIn = (namespace, prefix, local) => nameOf(internName(namespace ?? '', prefix, local));

function remember(names, namespace, local) {
  const name = nameIn(namespace, null, local);
  if (name.number !== 0) names.set(local, name);
  return name;
}

const htmlName = (local) => htmlNames.get(local) ?? remember(htmlNames, HTML, local);
/** An attribute's name, in no namespace. */
const plainName = (local) => plainNames.get(local) ?? remember(plainNames, null, local);

module.exports = { HTML, SHADOW_ROOT, SVG, TYPE, XML, XMLNS, asciiLower, htmlName, nameIn, nameOf, plainName };
