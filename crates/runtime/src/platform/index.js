// What shared code needs from the loop's policy. The policy's bootstrap adds:
//   reportError(error)             treats it as uncaught
//   emitWarning(...)               as `process.emitWarning`
//   setTimer(callback, ms, {ref})  returns a token for clearTimer(token)
//   queueTask(callback)            runs it in a later turn
//   isPlainProxy(object)           only in Node: whether that proxy is cloned as the object that it looks like
//   page                           only in a page: its realm, with `origin`, `baseUrl()` and `require`

exports.queueMicrotask = (callback) => require('runtime/context/microtasks').queueMicrotask(callback);

/** The timeout of an `Atomics.waitAsync`. */
exports.delayEngineTask = (task, ms) => {
  exports.setTimer(() => native('engine_tasks').runDelayed(task), ms, { ref: false });
};
