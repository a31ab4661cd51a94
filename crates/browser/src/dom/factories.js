// Documents that have no window: DOMImplementation and DOMParser.

const { parseDocument } = require('browser/html/parser');
const realm = require('browser/realm');
const { checkChoice, defineMissing, notImplemented } = require('browser/realm/idl');
const { defineInterface, refuseConstruction } = require('runtime/interface');

class DOMImplementation {
  constructor() {
    refuseConstruction();
  }

  createHTMLDocument(title = undefined) {
    const { object } = parseDocument('<!doctype html>', 'about:blank');
    if (title !== undefined) object.title = title;
    return object;
  }

  hasFeature() {
    return true;
  }
}
defineMissing(DOMImplementation.prototype, 'DOMImplementation', 'createDocument createDocumentType');
defineInterface(DOMImplementation);

class DOMParser {
  parseFromString(text, type) {
    const types = ['text/html', 'text/xml', 'application/xml', 'application/xhtml+xml', 'image/svg+xml'];
    if (checkChoice(type, types) !== 'text/html') throw notImplemented('Parsing XML');
    return parseDocument(`${text}`, realm.document.url).object;
  }
}
defineInterface(DOMParser);

module.exports = {
  DOMImplementation,
  DOMParser,
  createImplementation: () => Object.create(DOMImplementation.prototype),
};
