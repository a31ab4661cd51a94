// Finding elements by selector and by id.

const { existingRecord, recordFor } = require('browser/tree/records');

const tree = native('tree');

let queriedDocument = null;

function isInState(number, state) {
  return require('browser/tree/states').isInState(existingRecord(number) ?? recordFor(number, queriedDocument), state);
}

function run(search, root, selector) {
  const outer = queriedDocument;
  queriedDocument = root.document;
  const found = search(root.id, selector, isInState);
  queriedDocument = outer;
  if (found !== undefined) return found;
  const { DOMException } = root.document.realm.require('runtime/exception');
  throw new DOMException(`'${selector}' is not a valid selector.`, 'SyntaxError');
}

module.exports = {
  closest: (element, selector) => element.related(run(tree.closest, element, selector)),
  elementById: (root, id) => root.related(tree.elementById(root.id, id)),
  selectAll: (root, selector) => root.all(run(tree.selectAll, root, selector)),
  selectFirst: (root, selector) => root.related(run(tree.selectFirst, root, selector)),
  selectNumbers: (root, selector) => run(tree.selectAll, root, selector),
  /** -1 if the element does not match. */
  specificity: (element, selector) => run(tree.specificity, element, selector),
};
