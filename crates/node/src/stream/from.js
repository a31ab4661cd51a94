// Readables made from iterables and from legacy streams.

const { Buffer } = require('node/buffer');
const Readable = require('node/stream/readable');
const { fail } = require('node/stream/lifecycle');

const errors = () => require('node/stream/errors');

/** Lets the iterator clean up, first by throwing `error` into it if there is one. */
async function closeIterator(iterator, error) {
  if (error !== null && error !== undefined && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** `Class` is Readable or Duplex. */
function fromIterable(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    return new Class({
      objectMode: true,
      ...options,
      read() {
        this.push(iterable);
        this.push(null);
      },
    });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator];
  if (!open) throw require('runtime/errors').invalidArgType('iterable', ['Iterable'], iterable);
  const iterator = open.call(iterable);
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let isPumping = false;

  /** Pushes until the stream is full. Stays synchronous for as long as the iterator and its values are. */
  async function pump() {
    isPumping = true;
    try {
      for (;;) {
        const step = isAsync ? await iterator.next() : iterator.next();
        if (step.done) {
          stream.push(null);
          return;
        }
        let { value } = step;
        if (!isAsync && typeof value?.then === 'function') value = await value;
        if (value === null) throw errors().nullValue();
        if (!stream.push(value)) break;
      }
      isPumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  const ownDestroy = stream._destroy;
  stream._read = () => {
    if (!isPumping) pump();
  };
  stream._destroy = (reason, callback) => {
    ownDestroy.call(stream, reason, (failure) => {
      const error = failure || reason;
      closeIterator(iterator, error).then(
        () => process.nextTick(callback, error),
        (closeFailure) => process.nextTick(callback, errors().combined(error, closeFailure)),
      );
    });
  };
  return stream;
}

function feedFromLegacy(stream, source) {
  let isPaused = false;
  source.on('data', (chunk) => {
    if (stream.push(chunk) || !source.pause) return;
    isPaused = true;
    source.pause();
  });
  source.on('end', () => stream.push(null));
  source.on('error', (error) => fail(stream, error));
  for (const type of ['close', 'destroy']) source.on(type, () => stream.destroy());
  stream._read = () => {
    if (!isPaused || !source.resume) return;
    isPaused = false;
    source.resume();
  };
  for (const name of Object.keys(source)) {
    if (stream[name] === undefined && typeof source[name] === 'function') stream[name] = source[name].bind(source);
  }
  return stream;
}

function fromLegacy(source, options) {
  const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
  const destroy = (error, callback) => {
    require('node/stream/abort').abortStream(source, error);
    callback(error);
  };
  return feedFromLegacy(new Readable({ objectMode, ...options, destroy }), source);
}

module.exports = { feedFromLegacy, fromIterable, fromLegacy };
