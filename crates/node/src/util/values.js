// The small, seldom used functions of `node:util`.

const { classOf, markHandled } = native('introspect');
const { invalidArgType, notImplemented } = require('runtime/errors');
const { callSites } = require('runtime/errors/stack');
const { isObject } = require('runtime/inspect/reflect');
const { validateBoolean, validateInteger, validateObject } = require('runtime/validate');
const { deprecate } = require('node/util/functions');

const DEFAULT_FRAMES = 10;
const MOST_FRAMES = 200;

function getCallSites(frameCount = DEFAULT_FRAMES, options = undefined) {
  const isOptionsOnly = options === undefined && typeof frameCount === 'object';
  const count = isOptionsOnly ? DEFAULT_FRAMES : frameCount;
  const settings = isOptionsOnly ? frameCount : options;
  if (settings !== undefined) validateObject(settings, 'options');
  if (settings?.sourceMap !== undefined) validateBoolean(settings.sourceMap, 'options.sourceMap');
  validateInteger(count, 'frameCount', 1, MOST_FRAMES);
  const { getSourceMapsSupport, originOf } = require('node/module/source-maps');
  const isMapped = settings?.sourceMap ?? getSourceMapsSupport().enabled;
  return callSites(count, getCallSites).map((site) => describeSite(site, isMapped ? originOf(site) : undefined));
}

function describeSite(site, origin) {
  const column = origin?.column ?? site.getColumnNumber();
  return {
    __proto__: null,
    functionName: site.getFunctionName() ?? '',
    scriptId: scriptIdOf(site.getFileName()),
    scriptName: origin?.source ?? site.getFileName() ?? '',
    lineNumber: origin?.line ?? site.getLineNumber(),
    columnNumber: column,
    column,
  };
}

const scriptIds = new Map();

function scriptIdOf(fileName) {
  if (!scriptIds.has(fileName)) scriptIds.set(fileName, `${scriptIds.size + 1}`);
  return scriptIds.get(fileName);
}

function markPromiseAsHandled(promise) {
  if (!isObject(promise) || classOf(promise) !== 'Promise') throw invalidArgType('promise', 'Promise', promise);
  markHandled(promise);
}

function extend(target, source) {
  if (isObject(source)) for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

function setTraceSigInt() {
  throw notImplemented('util.setTraceSigInt');
}

module.exports = {
  _extend: deprecate(extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
  getCallSites,
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  markPromiseAsHandled,
  setTraceSigInt,
  toUSVString: (input) => `${input}`.toWellFormed(),
};
