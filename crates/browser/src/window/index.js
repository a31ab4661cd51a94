// Makes a realm's global object a window, and gives it its documents.

const realm = require('browser/realm');

const tree = native('tree');

/** `parent` is the realm that holds `frame`. Both are null for the page itself. */
exports.setUp = (parent, frame) => {
  Object.assign(realm, { parent, frame, depth: parent === null ? 0 : parent.depth + 1, onLoaded: null });
  realm.setUp(parent?.first ?? realm, () => require('browser/window/window').Window);
  require('browser/window/globals');
};

function unload() {
  const { document } = realm;
  if (document === null) return;
  for (const element of require('browser/tree/mutation').noticedIn(document)) element.steps.disconnected?.(element);
  document.parser?.abort();
  document.isActive = false;
  tree.setPinned(document.id, false);
}

exports.showDocument = (url, html, inheritedBase) => {
  unload();
  const { DocumentRecord } = require('browser/tree/document');
  realm.document = Object.assign(new DocumentRecord(realm, 'text/html', url), { isActive: true, inheritedBase });
  tree.setPinned(realm.document.id, true);
  require('browser/html/parser').parseInto(realm.document, html);
};

exports.close = () => {
  const { fire } = require('browser/events/target');
  fire(realm.global, 'pagehide', undefined, 'PageTransitionEvent');
  fire(realm.global, 'unload');
  unload();
  realm.isActive = false;
  tree.noteDroppedRealm();
  for (const cleanUp of realm.cleanups) cleanUp();
  require('browser/loop').realms.delete(realm);
};
