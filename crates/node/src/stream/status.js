// What kind of stream a value is and how far it has got. Judged by its looks, since streams from packages, HTTP
// messages and web streams all arrive here. Where a question does not apply to the value, the answer is null.

const kDestroyed = Symbol.for('nodejs.stream.destroyed');

const has = (value, method) => typeof value?.[method] === 'function';

function isNodeStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return has(value, 'on') && (has(value, 'write') || has(value, 'pipe'));
}

function hasReadableSide(value) {
  if (!has(value, 'pipe') || !has(value, 'on')) return false;
  // A Writable has a `pipe` too, which only fails.
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

function hasWritableSide(value) {
  return has(value, 'write') && has(value, 'on') && (!value._readableState || value._writableState?.writable !== false);
}

const isWebReadable = (value) => has(value, 'getReader') && has(value, 'pipeThrough') && !isNodeStream(value);
const isWebWritable = (value) => has(value, 'getWriter') && has(value, 'abort') && !isNodeStream(value);
const isWebPair = (value) =>
  typeof value?.readable === 'object' && typeof value.writable === 'object' && !isNodeStream(value);
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);
const isAsyncIterable = (value) => has(value, Symbol.asyncIterator);
const isIterable = (value) => isAsyncIterable(value) || has(value, Symbol.iterator);

const isClientRequest = (value) => has(value, 'setHeader') && has(value, 'abort');
const isOutgoingMessage = (stream) => has(stream, 'setHeader') && typeof stream._closed === 'boolean';
const isServerResponse = (stream) => isOutgoingMessage(stream) && has(stream, 'writeHead');
const isServerRequest = (stream) => typeof stream._dumped === 'boolean' && !isClientRequest(stream.req);

const stateOf = (stream) => stream._writableState ?? stream._readableState;

function isDestroyed(stream) {
  return isNodeStream(stream) ? Boolean(stream.destroyed || stream[kDestroyed] || stateOf(stream)?.destroyed) : null;
}

function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  return Boolean(stateOf(stream)?.closed ?? (isOutgoingMessage(stream) && stream._closed));
}

function willEmitClose(stream) {
  const state = stateOf(stream);
  return state ? Boolean(state.autoDestroy && state.emitClose && state.closed === false) : isServerResponse(stream);
}

function hasEmittedEnd(stream) {
  return hasReadableSide(stream) && !stream._readableState?.errored && stream._readableState?.endEmitted === true;
}

/** The source has ended and its buffer is empty, though 'end' may still be on its way. */
function isReadToEnd(stream) {
  const state = stream._readableState;
  return hasReadableSide(stream) && !state?.errored && Boolean(state?.endEmitted || (state?.ended && !state.length));
}

/** `end` was called and every write is answered, though 'finish' may still be on its way. */
function isWrittenToEnd(stream) {
  if (!hasWritableSide(stream)) return false;
  const state = stream._writableState;
  if (stream.writableFinished === true) return true;
  return !state?.errored && Boolean(state?.finished || (state?.ended && state.length === 0));
}

function wasEnded(stream) {
  return stream.writableEnded === true || (!stream._writableState?.errored && stream._writableState?.ended === true);
}

function isReadable(stream) {
  const declared = stream?.[Symbol.for('nodejs.stream.readable')];
  if (typeof declared === 'boolean') return declared;
  if (typeof stream?.readable !== 'boolean') return null;
  return stream.readable && !isDestroyed(stream) && hasReadableSide(stream) && !hasEmittedEnd(stream);
}

function isWritable(stream) {
  const declared = stream?.[Symbol.for('nodejs.stream.writable')];
  if (typeof declared === 'boolean') return declared;
  if (typeof stream?.writable !== 'boolean') return null;
  return stream.writable && !isDestroyed(stream) && hasWritableSide(stream) && !wasEnded(stream);
}

function isDisturbed(stream) {
  const declared = stream?.[Symbol.for('nodejs.stream.disturbed')];
  return Boolean(declared ?? (stream?.readableDidRead || stream?.readableAborted));
}

function isErrored(stream) {
  const state = stream?._readableState ?? stream?._writableState;
  return Boolean(stream?.[Symbol.for('nodejs.stream.errored')] ?? state?.errorEmitted ?? state?.errored);
}

/** The error that a stream holds. Old packages keep only a boolean, which is no use. */
function errorOf(stream) {
  const error = stream._writableState?.errored || stream._readableState?.errored;
  return error && error !== true ? error : null;
}

module.exports = {
  errorOf,
  hasEmittedEnd,
  hasReadableSide,
  hasWritableSide,
  isAsyncIterable,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isNodeStream,
  isReadToEnd,
  isReadable,
  isServerRequest,
  isWebPair,
  isWebReadable,
  isWebStream,
  isWebWritable,
  isWritable,
  isWrittenToEnd,
  kDestroyed,
  wasEnded,
  willEmitClose,
};
