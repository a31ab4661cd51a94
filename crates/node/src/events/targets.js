// The functions of node:events that take an EventEmitter or an EventTarget alike.

const EventEmitter = require('node/events');
const { invalidArgType } = require('runtime/errors');
const { validateAbortSignal, validateFunction, validateNumber } = require('runtime/validate');

/** The listener table of an EventTarget; throws for anything else. */
function tableOf(target, name = 'emitter') {
  const table = require('runtime/event/target').listenersOf(target);
  if (table === undefined) throw invalidArgType(name, ['EventEmitter', 'EventTarget'], target);
  return table;
}

function getEventListeners(target, type) {
  return typeof target?.listeners === 'function' ? target.listeners(type) : tableOf(target).callbacks(type);
}

function listenerCount(target, type) {
  return typeof target?.listenerCount === 'function' ? target.listenerCount(type) : tableOf(target).count(type);
}

function getMaxListeners(target) {
  if (typeof target?.getMaxListeners === 'function') return target.getMaxListeners();
  return tableOf(target).limit;
}

function setMaxListeners(limit, targets) {
  validateNumber(limit, 'setMaxListeners', 0);
  if (targets.length === 0) EventEmitter.defaultMaxListeners = limit;
  for (const target of targets) {
    if (typeof target?.setMaxListeners === 'function') target.setMaxListeners(limit);
    else tableOf(target, 'eventTargets').setLimit(limit);
  }
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  return { __proto__: null, [Symbol.dispose]: require('runtime/event/on-abort').onAbort(signal, listener) };
}

module.exports = { addAbortListener, getEventListeners, getMaxListeners, listenerCount, setMaxListeners };
