// What a worker may not do, because it would change the whole process.

const PROCESS_WIDE = 'abort chdir execve initgroups setegid seteuid setgid setgroups setuid';

function refuse(feature) {
  throw require('node/worker_threads/errors').unsupportedInWorker(feature);
}

function disable(name) {
  const value = Object.assign(() => refuse(`process.${name}()`), { disabled: true });
  Object.defineProperty(process, name, { value, writable: true, enumerable: true, configurable: true });
}

/** `isForked` is whether the process has a channel to its parent, which only the main thread can use. */
exports.restrictProcess = (isForked) => {
  PROCESS_WIDE.split(' ').forEach(disable);
  process.umask = (mask) => (mask === undefined ? native('process').umask() : refuse('Setting process.umask()'));
  if (!isForked) return;
  ['send', 'disconnect'].forEach(disable);
  for (const name of ['channel', 'connected'])
    Object.defineProperty(process, name, { get: () => refuse(`process.${name}`) });
};
