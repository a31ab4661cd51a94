// Writing as a console does: a stream's failure is no error unless the program listens for it.

const kIsMuffler = Symbol('isMuffler');

function ignore() {}

/** One callback for each stream, since a stream batches the calls of a callback that repeats. */
const mufflers = new WeakMap();

function mufflerOf(stream) {
  let muffle = mufflers.get(stream);
  if (muffle === undefined) {
    muffle = (error) => {
      if (error && !stream._writableState?.errorEmitted && stream.listenerCount?.('error') === 0) {
        stream.once('error', ignore);
      }
    };
    muffle[kIsMuffler] = true;
    mufflers.set(stream, muffle);
  }
  return muffle;
}

/** `stream` is any object with a `write` method. */
function writeQuietly(stream, text) {
  try {
    stream.write(text, mufflerOf(stream));
  } catch (error) {
    // Swallowing this would turn runaway recursion into a silent loop.
    if (require('runtime/errors').isStackOverflow(error)) throw error;
  }
}

module.exports = { isMuffler: (callback) => kIsMuffler in callback, writeQuietly };
