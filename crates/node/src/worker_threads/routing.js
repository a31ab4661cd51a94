// `postMessageToThread`. The sender leaves its value in a new channel, and the far end of that channel is passed along
// the links between parents and workers. The receiver answers on it; if there is no receiver, it closes.

const { codedError } = require('runtime/errors');
const { linkOf } = require('runtime/messaging/port');
const { validateNumber } = require('runtime/validate');
const { MessageChannel } = require('node/worker_threads/ports');
const { routes } = require('node/worker_threads/inherited');

const FAILURES = {
  SAME_THREAD: 'Cannot sent a message to the same thread',
  FAILED: 'Cannot find the destination thread or listener',
  ERRORED: 'The destination thread threw an error while processing the message',
  TIMEOUT: 'Sending a message to another thread timed out',
};

const failure = (kind) => codedError(Error, `ERR_WORKER_MESSAGING_${kind}`, FAILURES[kind]);
const ownId = () => require('node/worker_threads').threadId;

/** The outcome to report. */
function deliver(from, port) {
  try {
    return process.emit('workerMessage', linkOf(port).take().message, from) ? 'DELIVERED' : 'FAILED';
  } catch {
    return 'ERRORED';
  }
}

/** `source` is the link by which it came, if it did. */
function route({ from, to, port }, source) {
  const link = routes.down.get(to) ?? routes.up;
  if (to === ownId()) port.postMessage(deliver(from, port));
  else if (link?.isOpen && link !== source) return link.post(['route', { from, to, port }], [port]);
  port.close();
}

async function postMessageToThread(to, value, third, fourth) {
  const [transferList, timeout] = typeof third === 'number' && fourth === undefined ? [[], third] : [third, fourth];
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  if (to === ownId()) throw failure('SAME_THREAD');
  const { port1, port2 } = new MessageChannel();
  const { promise, resolve } = Promise.withResolvers();
  const timer = timeout === undefined ? undefined : require('node/timers').setTimeout(resolve, timeout, 'TIMEOUT');
  try {
    port1.on('message', resolve).on('close', () => resolve('FAILED'));
    port1.postMessage(value, transferList);
    route({ from: ownId(), to, port: port2 });
    const outcome = await promise;
    if (outcome !== 'DELIVERED') throw failure(outcome);
  } finally {
    timer?.close();
    port1.close();
  }
}

module.exports = { postMessageToThread, route };
