// Node streams over web streams.

const { Buffer } = require('node/buffer');
const { abortStream } = require('node/stream/abort');
const { invalidArgValue } = require('runtime/errors');
const { validateBoolean, validateObject } = require('runtime/validate');

const checkReadable = (stream, name) => require('runtime/streams/readable').readableCoreOf(stream, name);
const checkWritable = (stream, name) => require('runtime/streams/writable').writableCoreOf(stream, name);

/** Calls a stream's `callback` from a promise reaction, without letting what it throws become a rejection. */
function callBack(callback, error) {
  try {
    callback(error);
  } catch (thrown) {
    require('runtime/platform').reportError(thrown);
  }
}

/** Each side has the `methods` that a Node stream needs, `attach(stream)`, and `stop(error)`, which may give a promise. */
function readingSide(webStream) {
  const reader = webStream.getReader();
  let isOver = false;
  return {
    methods: {
      read() {
        reader.read().then(
          ({ done, value }) => callBack(() => this.push(done ? null : value)),
          (error) => abortStream(this, error),
        );
      },
    },
    attach(stream) {
      const onOver = () => {
        isOver = true;
      };
      reader.closed.then(onOver, (error) => {
        onOver();
        abortStream(stream, error);
      });
    },
    stop: (error) => !isOver && reader.cancel(error),
  };
}

function writingSide(webStream) {
  const writer = webStream.getWriter();
  let isOver = false;
  const answer = (promise, callback) =>
    promise.then(
      () => callBack(callback),
      (error) => callBack(callback, error),
    );
  return {
    methods: {
      write: (chunk, _encoding, callback) => answer(writer.write(chunk), callback),
      writev: (requests, callback) => answer(Promise.all(requests.map(({ chunk }) => writer.write(chunk))), callback),
      final: (callback) => answer(writer.close(), callback),
    },
    attach(stream) {
      const onOver = (error) => {
        isOver = true;
        abortStream(stream, error);
      };
      writer.closed.then(() => {
        isOver = true;
        if (!stream.writableEnded) onOver(require('node/stream/errors').prematureClose());
      }, onOver);
    },
    stop: (error) => !isOver && (error ? writer.abort(error) : writer.close()),
  };
}

function checkedOptions(options) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, objectMode = false, decodeStrings = true, allowHalfOpen = false, signal } = options;
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw invalidArgValue('options.encoding', encoding);
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  return { highWaterMark, encoding, objectMode, decodeStrings, allowHalfOpen, signal };
}

function adapt(Class, options, sides) {
  function destroy(error, callback) {
    const stopping = sides.map((side) => side.stop(error)).filter(Boolean);
    if (stopping.length === 0) callback(error);
    else Promise.allSettled(stopping).then(() => callBack(callback, error));
  }
  const stream = new Class(Object.assign(options, ...sides.map((side) => side.methods), { destroy }));
  for (const side of sides) side.attach(stream);
  return stream;
}

function readableFromWeb(webStream, options = {}) {
  checkReadable(webStream, 'readableStream');
  return adapt(require('node/stream/readable'), checkedOptions(options), [readingSide(webStream)]);
}

function writableFromWeb(webStream, options = {}) {
  checkWritable(webStream, 'writableStream');
  return adapt(require('node/stream/writable'), checkedOptions(options), [writingSide(webStream)]);
}

function duplexFromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  const { readable, writable } = pair;
  checkReadable(readable, 'pair.readable');
  checkWritable(writable, 'pair.writable');
  return adapt(require('node/stream/duplex'), checkedOptions(options), [writingSide(writable), readingSide(readable)]);
}

module.exports = { duplexFromWeb, readableFromWeb, writableFromWeb };
