// Passes what the engine and the natives ask of a global object to the realm that it belongs to.

const { realms } = require('browser/loop');

const realmWith = (global) => Array.from(realms).find((realm) => realm.global === global);

function modulesOf(global) {
  if (realmWith(global) === undefined) throw new TypeError('The frame of this module is gone');
  return realmWith(global).require('browser/realm/modules');
}

native('es_modules').setHooks(
  (specifier, referrer, type, global) => modulesOf(global).dependency(specifier, referrer, type),
  (specifier, referrer, type, global) => modulesOf(global).importModule(specifier, referrer, type),
  (meta, url, global) => modulesOf(global).fillMeta(meta, url),
);

exports.postMessage = (target, ...details) =>
  realmWith(target)
    ?.require('browser/window/messages')
    .receive(...details);
