// The first task of a worker: it makes the global object a worker's, and runs the script.

const realm = require('browser/realm');

const { global } = realm;

function defineClasses() {
  const { subclass } = require('browser/realm/idl');
  global.WorkerGlobalScope = subclass('WorkerGlobalScope', require('browser/events/target').EventTarget);
  global.DedicatedWorkerGlobalScope = subclass('DedicatedWorkerGlobalScope', global.WorkerGlobalScope);
  return global.DedicatedWorkerGlobalScope;
}

function importScripts(...urls) {
  const { domError, notImplemented } = require('browser/realm/idl');
  for (const text of urls) {
    const url = require('runtime/url').URL.parse(`${text}`, realm.url)?.href;
    if (url === undefined) throw domError('SyntaxError', `'${text}' is not a valid URL.`);
    const resource = require('browser/net/resource').readAtOnce(url);
    if (resource === undefined) throw notImplemented('importScripts from another origin');
    if (resource === null) throw domError('NetworkError', `The script at '${url}' failed to load.`);
    realm.runScript(require('browser/net/bytes').decodeText(resource.bytes), url, 1);
  }
}

function refuseImportScripts() {
  throw new TypeError('Module scripts do not support importScripts().');
}

/** The worker has ended by now, and only its parent can hear of it. */
exports.reportFullHeap = () =>
  realm.passErrorOn?.('Uncaught RangeError: JavaScript heap out of memory in a worker', []);

exports.start = () => {
  realm.setUp(realm, defineClasses);
  const { SOURCE, queueTask, runScript } = require('browser/loop');
  const link = require('browser/worker/worker').linkTo(global, native('page_worker').takeParentPort());
  const { url, type, name, source } = link.take().message;
  Object.assign(realm, { url, passErrorOn: (...details) => link.post(['error', details]) });
  Object.assign(global, {
    name,
    location: new (require('runtime/url').URL)(url),
    importScripts: type === 'module' ? refuseImportScripts : importScripts,
    postMessage: (message, options) =>
      link.post(['message', message], require('runtime/messaging/clone').transferListOf(options)),
    /** The most urgent source lets the current task finish, and no other start. */
    close: () => void queueTask(SOURCE.userInput, () => native('page').stop(0)),
  });
  require('browser/events/target').defineEventHandlers(
    global,
    'error message messageerror rejectionhandled unhandledrejection',
  );
  if (type === 'classic') {
    runScript(() => realm.runScript(source, url, 1), realm);
    return link.setReceiving(true);
  }
  const { loadInlineModule, runModule } = require('browser/realm/modules');
  loadInlineModule(source, url, 1, (outcome) => {
    if (outcome === null) return link.post(['failure']);
    runModule(outcome);
    link.setReceiving(true);
  });
};
