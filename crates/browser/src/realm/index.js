// Sets up what every realm of a page has, be it a window or a worker, and describes that realm.

/** Modules that a page has its own version of. Such a version may load the original. */
const SUBSTITUTES = {
  __proto__: null,
  'runtime/event/target': 'browser/events/target',
  'runtime/fetch/fetch': 'browser/net/fetch',
  'runtime/interface': 'browser/loop/interface',
  'runtime/messaging/link': 'browser/loop/links',
};
/** Those of which a thread has one copy, in its first realm. */
const SHARED = /^(browser\/(loop|tree)\b|runtime\/(context|blob|messaging\/clone|event\/on-abort)$)/;

const realm = module.exports;
const substituting = new Set();

function substitute(id) {
  if (id.startsWith('node/')) throw new TypeError(`A page has no access to ${id}`);
  if (realm.first !== realm && SHARED.test(id)) return realm.first.require(id);
  if (SUBSTITUTES[id] === undefined || substituting.has(id)) return undefined;
  substituting.add(id);
  return require(SUBSTITUTES[id]);
}

Object.assign(realm, {
  global: globalThis,
  require,
  Function,
  Object,
  Promise,
  runScript: native('realm').runScript,
  first: realm,
  /** False once its frame is gone. */
  isActive: true,
  /** The record of a window's document. */
  document: null,
  /** The definitions of its custom elements, by name. */
  customElements: null,
  /** For a worker, the URL of its script. */
  url: '',
  /** What to do when its frame goes. */
  cleanups: new Set(),
  fillFormData: (...args) => require('browser/forms/form').fillFormData(...args),
  baseUrl: () => realm.document?.baseUrl ?? realm.url,

  /** `Class` is that of the global object. */
  setUp(first, classOfGlobal) {
    realm.first = first;
    require.substitute = substitute;
    require('runtime/errors/realm')(globalThis);
    const { SOURCE, cancelTask, queueTask, realms } = require('browser/loop');
    realms.add(realm);
    realm.origin = require('browser/loop').settings.origin;
    Object.assign(require('runtime/platform'), {
      page: realm,
      reportError: (error) => require('browser/realm/errors').reportException(error),
      emitWarning: (warning) => require('browser/realm/console').console.warn(`${warning}`),
      setTimer: (callback, ms, options) =>
        native('page_loop').queueTask(SOURCE.timer, callback, ms, options?.ref !== false),
      clearTimer: cancelTask,
      queueTask: (callback) => queueTask(SOURCE.dom, callback),
    });
    Object.setPrototypeOf(globalThis, classOfGlobal().prototype);
    require('browser/events/target').makeEventTarget(globalThis, true);
    require('browser/realm/globals');
    if (first === realm) require('browser/loop/hooks');
  },
});
