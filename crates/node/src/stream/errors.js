// The errors that streams raise. Loaded when the first one is needed.

const { AbortError, codedError, invalidArgType } = require('runtime/errors');

/** One error that stands for `later` and the `earlier` one that it would otherwise hide. */
function combined(earlier, later) {
  if (!earlier || !later || earlier === later) return earlier || later;
  if (Array.isArray(later.errors)) {
    later.errors.push(earlier);
    return later;
  }
  return Object.assign(new AggregateError([later, earlier], later.message), { code: later.code });
}

module.exports = {
  combined,
  aborted: () => new AbortError(),
  alreadyFinished: (call) =>
    codedError(Error, 'ERR_STREAM_ALREADY_FINISHED', `Cannot call ${call} after a stream was finished`),
  cannotPipe: () => codedError(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  destroyed: (call) => codedError(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${call} after a stream was destroyed`),
  invalidChunk: (chunk) => invalidArgType('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk),
  missingMethod: (name) => codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${name}() method is not implemented`),
  multipleCallback: () => codedError(Error, 'ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  notAStream: (value) => invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], value),
  nullValue: () => codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  prematureClose: () => codedError(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => codedError(Error, 'ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: () => codedError(Error, 'ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unshiftAfterEnd: () => codedError(Error, 'ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => codedError(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end'),
};
