// Checks on the names that scripts give to elements and attributes: https://dom.spec.whatwg.org/#namespaces

const { domError } = require('browser/realm/idl');
const { XML, XMLNS, nameIn } = require('browser/tree/names');

const ELEMENT_NAME = /^(?:[A-Za-z][^\0\t\n\f\r />]*|[:_\x80-\uffff][\w.:\x80-\uffff-]*)$/;
const ATTRIBUTE_NAME = /^[^\0\t\n\f\r />=]+$/;

function checkName(text, pattern) {
  if (!pattern.test(text)) throw domError('InvalidCharacterError', `'${text}' is not a valid name.`);
  return text;
}

function namespacedName(namespaceValue, qualifiedValue, pattern) {
  const namespace = `${namespaceValue ?? ''}` || null;
  const qualified = `${qualifiedValue}`;
  const colon = qualified.indexOf(':');
  const prefix = colon === -1 ? null : checkName(qualified.slice(0, colon), ATTRIBUTE_NAME);
  const local = checkName(qualified.slice(colon + 1), pattern);
  const isXmlns = (prefix ?? local) === 'xmlns';
  if (
    (prefix !== null && namespace === null) ||
    (prefix === 'xml' && namespace !== XML) ||
    isXmlns !== (namespace === XMLNS)
  ) {
    throw domError('NamespaceError', `'${qualified}' does not fit the namespace.`);
  }
  return nameIn(namespace, prefix, local);
}

/** `resolve`, which is costly, is called once for each text, up to a number that bounds the memory. */
function remembering(resolve) {
  const known = new Map();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) {
      if (known.size > 10_000) known.clear();
      result = resolve(text);
      known.set(text, result);
    }
    return result;
  };
}

module.exports = { ATTRIBUTE_NAME, ELEMENT_NAME, checkName, namespacedName, remembering };
