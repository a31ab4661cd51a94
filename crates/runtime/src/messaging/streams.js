// Transferred streams (https://streams.spec.whatwg.org/#transferrable-streams) and abort signals: each stays where
// it is, and a twin at the far end of a port follows it.

const { cloneError, hiddenPorts } = require('runtime/messaging/clone');
const { MessageChannel, linkOf } = require('runtime/messaging/port');

const HERE = 'runtime/messaging/streams';
const streams = () => require('runtime/streams');

/** Calls `handlers[kind](value)` for each `[kind, value]` that comes. The link does not keep the loop alive. */
function listen(port, handlers) {
  const link = linkOf(port);
  hiddenPorts.add(port);
  link.receiver = { message: ([kind, value]) => handlers[kind](value), messageError: handlers.error };
  link.setReceiving(true);
  return link;
}

function hangUp(link, kind, value) {
  try {
    link.post([kind, value], undefined);
  } catch (error) {
    link.post([kind, new Error(error.message)], undefined);
  }
  link.close();
}

/** A program's read keeps the loop alive. The pipe behind a transferred writable is always reading, and must not. */
function readableOver(port, holdsLoop = true) {
  let controller;
  const link = listen(port, {
    chunk(chunk) {
      link.setReferenced(false);
      controller.enqueue(chunk);
    },
    close: () => controller.close(),
    error: (reason) => controller.error(reason),
  });
  const source = {
    start(given) {
      controller = given;
    },
    pull() {
      link.setReferenced(holdsLoop);
      link.post(['pull'], undefined);
    },
    cancel: (reason) => hangUp(link, 'error', reason),
  };
  return new (streams().ReadableStream)(source, { highWaterMark: 0 });
}

function writableOver(port) {
  let controller;
  let demand = Promise.withResolvers();
  const link = listen(port, {
    pull: () => demand.resolve(),
    error(reason) {
      controller.error(reason);
      demand.resolve();
    },
  });
  return new (streams().WritableStream)({
    start(given) {
      controller = given;
    },
    async write(chunk) {
      await demand.promise;
      demand = Promise.withResolvers();
      try {
        link.post(['chunk', chunk], undefined);
      } catch (error) {
        hangUp(link, 'error', error);
        throw error;
      }
    },
    close: () => hangUp(link, 'close'),
    abort: (reason) => hangUp(link, 'error', reason),
  });
}

/** A failure of the pipe is reported on the streams themselves. */
function connect(stream, port) {
  const isSource = stream instanceof streams().ReadableStream;
  (isSource ? stream.pipeTo(writableOver(port)) : readableOver(port, false).pipeTo(stream)).catch(() => {});
}

function closeChannel({ port1, port2 }) {
  linkOf(port1).close();
  linkOf(port2).close();
}

function transformOver([output, input]) {
  const sides = { readable: { value: readableOver(output) }, writable: { value: writableOver(input) } };
  return Object.create(streams().TransformStream.prototype, sides);
}

/** Undefined for what is no stream. */
function prepareStream(item) {
  const { ReadableStream, TransformStream, WritableStream } = streams();
  const isPair = item instanceof TransformStream;
  if (!isPair && !(item instanceof ReadableStream || item instanceof WritableStream)) return undefined;
  const sides = isPair ? [item.readable, item.writable] : [item];
  if (sides.some((side) => side.locked)) throw cloneError('Cannot transfer a locked stream');
  const channels = sides.map(() => new MessageChannel());
  const ports = channels.map(({ port2 }) => port2);
  const maker = item instanceof ReadableStream ? 'readableOver' : 'writableOver';
  return {
    made: isPair ? [HERE, 'transformOver', ports] : [HERE, maker, ports[0]],
    ports,
    commit() {
      for (const [index, side] of sides.entries()) connect(side, channels[index].port1);
    },
    cancel: () => channels.forEach(closeChannel),
  };
}

/** A signal can be sent any number of times. */
function prepareSignal(signal) {
  if (signal.aborted) return { made: [HERE, 'abortedSignal', signal.reason] };
  const channel = new MessageChannel();
  const passOn = () => hangUp(linkOf(channel.port1), 'error', signal.reason);
  return {
    made: [HERE, 'signalOver', channel.port2],
    ports: [channel.port2],
    commit: () => signal.addEventListener('abort', passOn, { once: true }),
    cancel: () => closeChannel(channel),
  };
}

function makeTransferable(signal) {
  const { transfer } = require('runtime/messaging/symbols');
  return Object.defineProperty(signal, transfer, { value: () => prepareSignal(signal), configurable: true });
}

function signalOver(port) {
  const controller = new (require('runtime/event/abort').AbortController)();
  listen(port, { error: (reason) => controller.abort(reason) });
  return makeTransferable(controller.signal);
}

const abortedSignal = (reason) => makeTransferable(require('runtime/event/abort').AbortSignal.abort(reason));

module.exports = {
  abortedSignal,
  makeTransferable,
  prepareStream,
  readableOver,
  signalOver,
  transformOver,
  writableOver,
};
