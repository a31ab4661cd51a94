// Duplex.from: a Duplex for a stream, a pair of streams, an iterable, a promise or a function.

const Duplex = require('node/stream/duplex');
const status = require('node/stream/status');
const { abortStream } = require('node/stream/abort');
const { Bridge } = require('node/stream/bridge');
const { watch } = require('node/stream/finished');
const { fromIterable, fromLegacy } = require('node/stream/from');
const { invalidArgType, invalidReturnValue } = require('runtime/errors');

const fromWeb = () => require('node/stream/from-web');

const isDuplex = (value) => status.hasReadableSide(value) && value._readableState && typeof value.write === 'function';

function pullFrom(output, duplex) {
  let isStarved = false;
  duplex._read = () => {
    let chunk;
    do chunk = output.read();
    while (chunk !== null && duplex.push(chunk));
    isStarved = chunk === null;
  };
  output.on('readable', () => isStarved && duplex._read());
  output.on('end', () => duplex.push(null));
}

function fromPair(readable, writable) {
  const source = readable && typeof readable.read !== 'function' ? fromLegacy(readable) : readable;
  const output = status.isReadable(source) ? source : undefined;
  const input = status.isWritable(writable) ? writable : undefined;
  const bridge = new Bridge(input, output, {
    readableObjectMode: source?.readableObjectMode,
    writableObjectMode: writable?.writableObjectMode,
  });
  const open = new Set([input, output].filter(Boolean));
  const abortBoth = (error) => {
    abortStream(input, error);
    abortStream(output, error);
  };
  for (const side of open) {
    watch(side, {}, (error) => {
      open.delete(side);
      if (error) abortBoth(error);
      if (error || open.size === 0) bridge.innerOver(error);
    });
  }
  if (open.size === 0) bridge.innerOver();
  input?.on('finish', bridge.inputDone);
  if (output) pullFrom(output, bridge.duplex);
  bridge.onDestroy(abortBoth);
  return bridge.duplex;
}

/** Turns what is written to a stream into an async iterable. `sink` holds that stream's options. */
function iterableSink() {
  const { AbortController } = require('runtime/event/abort');
  const controller = new AbortController();
  const { signal } = controller;
  let nextWrite = Promise.withResolvers();

  async function* chunks() {
    for (;;) {
      const { chunk, isEnd, callback } = await nextWrite.promise;
      if (callback) process.nextTick(callback);
      if (isEnd) return;
      if (signal.aborted) throw require('runtime/event/on-abort').abortErrorOf(signal);
      nextWrite = Promise.withResolvers();
      yield chunk;
    }
  }

  const sink = {
    objectMode: true,
    write: (chunk, _encoding, callback) => nextWrite.resolve({ chunk, isEnd: false, callback }),
    final: (callback) => nextWrite.resolve({ isEnd: true, callback }),
    destroy(error, callback) {
      controller.abort(error ?? undefined);
      nextWrite.resolve({ isEnd: true });
      callback(error);
    },
  };
  return { chunks: chunks(), signal, sink };
}

/** A duplex that can only be written, and finishes when the function that consumes it has. */
function fromConsumer(consumed, sink) {
  let wasEnded = false;
  const outcome = consumed.then(
    (value) => {
      if (value !== null && value !== undefined) abortStream(duplex, invalidReturnValue('nully', 'body', value));
      else if (!wasEnded) abortStream(duplex);
    },
    (error) => abortStream(duplex, error),
  );
  function final(callback) {
    wasEnded = true;
    sink.final(async () => {
      await outcome;
      process.nextTick(callback, null);
    });
  }
  const duplex = new Duplex({ ...sink, readable: false, final });
  return duplex;
}

function fromFunction(body) {
  const { chunks, signal, sink } = iterableSink();
  const result = body(chunks, { signal });
  if (isDuplex(result)) return result;
  if (status.isIterable(result)) return fromIterable(Duplex, result, sink);
  if (typeof result?.then === 'function') return fromConsumer(result, sink);
  throw invalidReturnValue('Iterable, AsyncIterable or AsyncFunction', 'body', result);
}

function fromPromise(promise) {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  const onValue = (value) => {
    if (value !== null && value !== undefined) duplex.push(value);
    duplex.push(null);
  };
  promise.then(onValue, (error) => abortStream(duplex, error));
  return duplex;
}

const ACCEPTED = 'Blob ReadableStream WritableStream Stream Iterable AsyncIterable Function'.split(' ');

function duplexFrom(body) {
  if (isDuplex(body)) return body;
  if (status.hasReadableSide(body)) return fromPair(body, undefined);
  if (status.isNodeStream(body)) return fromPair(undefined, body);
  if (status.isWebReadable(body)) return fromPair(fromWeb().readableFromWeb(body), undefined);
  if (status.isWebWritable(body)) return fromPair(undefined, fromWeb().writableFromWeb(body));
  if (typeof body === 'function') return fromFunction(body);
  if (status.isIterable(body)) return fromIterable(Duplex, body, { objectMode: true, writable: false });
  if (typeof body?.then === 'function') return fromPromise(body);
  if (body instanceof require('runtime/blob').Blob) return fromPromise(body.arrayBuffer());

  const { readable, writable } = body ?? {};
  if (status.isWebReadable(readable) && status.isWebWritable(writable)) return fromWeb().duplexFromWeb(body);
  if (typeof readable === 'object' || typeof writable === 'object') {
    const asStream = (side) => (!side || status.isNodeStream(side) ? side : duplexFrom(side));
    return fromPair(asStream(readable), asStream(writable));
  }
  throw invalidArgType('body', [...ACCEPTED, '{ readable, writable } pair', 'Promise'], body);
}

module.exports = { duplexFrom };
