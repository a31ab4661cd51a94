// stream.pipeline: joins streams, iterables and functions end to end, and tears all of them down if one fails.

const status = require('node/stream/status');
const { abortStream } = require('node/stream/abort');
const { watch } = require('node/stream/finished');
const { abortErrorOf, onAbort } = require('runtime/event/on-abort');
const { validateAbortSignal, validateFunction } = require('runtime/validate');

const errors = () => require('node/stream/errors');
const argumentErrors = () => require('runtime/errors');

/** Such errors are usually the echo of another stage's failure, and give way to it. */
const isEcho = (error) => error.name === 'AbortError' || error.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** Touches the stream only if it is iterated, because wrapping it takes over its errors. */
async function* iterateOldStream(stream) {
  yield* require('node/stream/iterator').iterate(stream);
}

function iterableOf(source) {
  if (status.isWebPair(source)) return source.readable;
  if (status.isIterable(source)) return source;
  if (status.hasReadableSide(source)) return iterateOldStream(source);
  throw argumentErrors().invalidArgType('val', ['Readable', 'Iterable', 'AsyncIterable'], source);
}

async function copyToNodeStream(iterable, destination, endsDestination, done) {
  let failure;
  let wake = null;
  const onProgress = (error) => {
    failure = error || failure;
    wake?.();
    wake = null;
  };
  const progress = () =>
    new Promise((resolve, reject) => {
      wake = () => (failure ? reject(failure) : resolve());
      if (failure) onProgress();
    });

  destination.on('drain', onProgress);
  const stopWatching = watch(destination, { readable: false }, onProgress);
  try {
    if (destination.writableNeedDrain) await progress();
    for await (const chunk of iterable) if (!destination.write(chunk)) await progress();
    if (endsDestination) {
      destination.end();
      await progress();
    }
    done();
  } catch (error) {
    done(errors().combined(failure, error));
  } finally {
    stopWatching();
    destination.removeListener('drain', onProgress);
  }
}

async function copyToWebStream(iterable, writer, endsDestination, done) {
  try {
    for await (const chunk of iterable) {
      await writer.ready;
      // A failed write shows in the next `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (endsDestination) await writer.close();
    done();
  } catch (error) {
    try {
      await writer.abort(error);
      done(error);
    } catch (abortFailure) {
      done(abortFailure);
    }
  }
}

class Pipeline {
  #callback;
  #error;
  #result;
  #openTasks = 0;
  /** Each destroys one stream, unless it has finished. */
  #teardowns = [];
  /** Each removes listeners from a last stream that its owner goes on to read. */
  #releases = [];
  /** Made only if a stage is a function, which is given its signal. */
  #controller = null;
  #stopWatchingSignal = null;

  constructor(callback) {
    this.#callback = callback;
  }

  /** Returns the last stream. */
  run(stages, { signal, end }) {
    const abort = () => this.#note(abortErrorOf(signal));
    if (signal?.aborted) process.nextTick(abort);
    else if (signal) this.#stopWatchingSignal = onAbort(signal, abort);

    let upstream;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const place = { index, isLast, isEnded: !isLast || end !== false };
      if (status.isNodeStream(stage)) this.#supervise(stage, place, stages[index + 1]);
      upstream = index === 0 ? this.#open(stage) : this.#attach(upstream, stage, place);
    });
    return upstream;
  }

  #note(error, isLastTask = false) {
    if (error && (!this.#error || isEcho(this.#error))) this.#error = error;
    if (!this.#error && !isLastTask) return;
    while (this.#teardowns.length > 0) this.#teardowns.shift()(this.#error);
    this.#stopWatchingSignal?.();
    this.#controller?.abort();
    if (!isLastTask) return;
    if (!this.#error) for (const release of this.#releases) release();
    process.nextTick(this.#callback, this.#error, this.#result);
  }

  /** Returns the function to call when the task is over. The pipeline is over with its last task. */
  #startTask() {
    this.#openTasks++;
    let isOver = false;
    return (error) => {
      if (!isOver) this.#openTasks--;
      const isLastTask = !isOver && this.#openTasks === 0;
      isOver = true;
      this.#note(error, isLastTask);
    };
  }

  #destroyOnFailure(stream, sides) {
    let isFinished = false;
    stream.on('close', () => {
      isFinished = true;
    });
    this.#teardowns.push((error) => {
      if (!isFinished) abortStream(stream, error || errors().destroyed('pipe'));
    });
    return watch(stream, sides, (error) => {
      isFinished = !error;
    });
  }

  #releaseIfReadOn(stream, place, release) {
    if (place.isLast && status.isReadable(stream)) this.#releases.push(release);
  }

  #supervise(stream, place, nextStage) {
    if (nextStage?.closed || nextStage?.destroyed) throw errors().unableToPipe();
    if (place.isEnded) {
      const stopWatching = this.#destroyOnFailure(stream, { readable: !place.isLast, writable: place.index > 0 });
      this.#releaseIfReadOn(stream, place, stopWatching);
    }
    const onError = (error) => {
      if (error && !isEcho(error)) this.#note(error);
    };
    stream.on('error', onError);
    this.#releaseIfReadOn(stream, place, () => stream.removeListener('error', onError));
  }

  #stageOptions() {
    this.#controller ??= new (require('runtime/event/abort').AbortController)();
    return { signal: this.#controller.signal };
  }

  #open(stage) {
    if (typeof stage === 'function') {
      const source = stage(this.#stageOptions());
      if (status.isIterable(source)) return source;
      throw argumentErrors().invalidReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
    }
    if (status.isIterable(stage) || status.hasReadableSide(stage) || status.isWebPair(stage)) return stage;
    return require('node/stream/duplex-from').duplexFrom(stage);
  }

  #attach(upstream, stage, place) {
    if (typeof stage === 'function') {
      const output = stage(iterableOf(upstream), this.#stageOptions());
      if (place.isLast) return this.#collect(output, place);
      if (status.isAsyncIterable(output)) return output;
      throw argumentErrors().invalidReturnValue('AsyncIterable', `transform[${place.index - 1}]`, output);
    }
    if (status.isWebStream(stage)) {
      const writer = (status.isWebPair(stage) ? stage.writable : stage).getWriter();
      copyToWebStream(iterableOf(upstream), writer, place.isEnded, this.#startTask());
    } else if (!status.isNodeStream(stage)) {
      const duplex = require('node/stream/duplex-from').duplexFrom(stage);
      this.#supervise(duplex, place);
      return this.#attach(upstream, duplex, place);
    } else if (status.hasReadableSide(upstream)) {
      this.#pipe(upstream, stage, place);
    } else {
      copyToNodeStream(iterableOf(upstream), stage, place.isEnded, this.#startTask());
    }
    return stage;
  }

  /** A pipeline returns a stream, so what a last function returns is put into one. */
  #collect(output, { isEnded }) {
    const PassThrough = require('node/stream/passthrough');
    const stream = new PassThrough({ objectMode: true });
    const then = output?.then;
    if (typeof then === 'function') {
      const done = this.#startTask();
      const onValue = (value) => {
        this.#result = value;
        if (value !== null && value !== undefined) stream.write(value);
        if (isEnded) stream.end();
        process.nextTick(done);
      };
      then.call(output, onValue, (error) => {
        stream.destroy(error);
        process.nextTick(done, error);
      });
    } else if (status.isAsyncIterable(output) || status.isWebPair(output)) {
      copyToNodeStream(iterableOf(output), stream, isEnded, this.#startTask());
    } else {
      throw argumentErrors().invalidReturnValue('AsyncIterable or Promise', 'destination', output);
    }
    this.#releases.push(this.#destroyOnFailure(stream, { readable: false, writable: true }));
    return stream;
  }

  #pipe(source, destination, place) {
    const sourceDone = this.#startTask();
    let wasEnded = false;
    destination.on('close', () => {
      if (!wasEnded) this.#note(errors().prematureClose());
    });
    // Ended from here, because `pipe` would spare standard output.
    source.pipe(destination, { end: false });
    if (place.isEnded) {
      const endDestination = () => {
        wasEnded = true;
        destination.end();
      };
      if (status.hasEmittedEnd(source)) process.nextTick(endDestination);
      else source.once('end', endDestination);
    }

    watch(source, { readable: true, writable: false }, (error) => {
      const state = source._readableState;
      // Some packages close a source that has ended while its buffer is still being read.
      const isDraining = state?.ended && !state.errored && !state.errorEmitted;
      if (error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && isDraining) {
        source.once('end', sourceDone).once('error', sourceDone);
      } else {
        sourceDone(error);
      }
    });
    const destinationDone = place.isEnded ? this.#startTask() : (error) => error && sourceDone(error);
    this.#releaseIfReadOn(destination, place, watch(destination, { readable: false, writable: true }, destinationDone));
  }
}

/** `args` is the stages, or one array of them. */
function runPipeline(args, callback, options = {}) {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw argumentErrors().missingArgs('streams');
  validateAbortSignal(options.signal, 'options.signal');
  return new Pipeline(callback).run(stages, options);
}

function pipeline(...args) {
  const callback = args.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return runPipeline(args, callback);
}

module.exports = { pipeline, runPipeline };
