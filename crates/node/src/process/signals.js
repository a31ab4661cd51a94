// Signal listeners and `process.kill`.

const natives = native('signals');
const { getContext, setContext } = require('runtime/context');

const NUMBERS = Object.assign({ __proto__: null }, Object.fromEntries(natives.numbers()));

/** The async context of the first listener, for each name that has one. */
const listening = new Map();
let isWatching = false;

function deliver(number) {
  for (const [name, context] of [...listening]) {
    if (NUMBERS[name] !== number) continue;
    setContext(context);
    process.emit(name, name, number);
  }
}

exports.startListening = (name) => {
  if (!(name in NUMBERS) || listening.has(name) || require('node/process/options').launch.entry === 'worker') return;
  if (!isWatching) natives.watch(deliver);
  isWatching = true;
  natives.startCatching(NUMBERS[name]);
  listening.set(name, getContext());
};

exports.stopListening = (name) => {
  if (process.listenerCount(name) > 0 || !listening.delete(name)) return;
  if (![...listening.keys()].some((alias) => NUMBERS[alias] === NUMBERS[name])) natives.stopCatching(NUMBERS[name]);
};

exports._kill = (pid, number) => natives.send(pid, number);

exports.kill = function kill(pid, signal) {
  const { codedError, invalidArgType } = require('runtime/errors');
  if (pid === null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = signal === (signal | 0) ? signal : NUMBERS[signal || 'SIGTERM'];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  process._kill(pid | 0, number);
  return true;
};
