// `pipe` and `unpipe`: carrying a source's data to a destination, with back-pressure.

const { fail } = require('node/stream/lifecycle');

/** Emitters from before `prependListener` still turn up as destinations. */
function listenFirst(emitter, type, listener) {
  if (typeof emitter.prependListener === 'function') emitter.prependListener(type, listener);
  else if (emitter._events?.[type]) emitter._events[type] = [listener, emitter._events[type]].flat();
  else emitter.on(type, listener);
}

/** The descriptor is checked first, so that an ordinary pipe does not make the process open its standard streams. */
function isStandardOutput(stream) {
  return (stream._isStdio || stream.fd !== undefined) && (stream === process.stdout || stream === process.stderr);
}

/** The listeners that join one Readable to one destination. */
class Link {
  #source;
  #destination;
  #endsDestination;
  #hasBeenFull = false;
  #isCut = false;

  constructor(source, destination, endsDestination) {
    this.#source = source;
    this.#destination = destination;
    this.#endsDestination = endsDestination;
  }

  connect() {
    const source = this.#source;
    const destination = this.#destination;
    if (source._readableState.endEmitted) process.nextTick(this.#onEnd);
    else source.once('end', this.#onEnd);
    destination.on('unpipe', this.#onUnpipe);
    source.on('data', this.#onData);
    listenFirst(destination, 'error', this.#onError);
    destination.once('close', this.#onDone);
    destination.once('finish', this.#onDone);
    destination.emit('pipe', source);
    if (destination.writableNeedDrain === true) this.#awaitDrain();
    else if (!source._readableState.flowing) source.resume();
  }

  #awaitDrain() {
    // The write that said "full" may also have unpiped.
    if (this.#isCut) return;
    const destination = this.#destination;
    const state = this.#source._readableState;
    if (state.pipes.includes(destination)) {
      if (state.pipes.length === 1) state.awaitDrainWriters = destination;
      else state.awaitDrainWriters.add(destination);
    }
    this.#source.pause();
    if (!this.#hasBeenFull) destination.on('drain', this.#onDrain);
    this.#hasBeenFull = true;
  }

  #onData = (chunk) => {
    try {
      if (this.#destination.write(chunk) === false) this.#awaitDrain();
    } catch (error) {
      this.#destination.destroy(error);
    }
  };

  #onDrain = () => {
    const state = this.#source._readableState;
    if (state.awaitDrainWriters === this.#destination) state.awaitDrainWriters = null;
    else if (state.multiAwaitDrain) state.awaitDrainWriters.delete(this.#destination);
    const isAwaitingNone = state.awaitDrainWriters === null || state.awaitDrainWriters.size === 0;
    if (isAwaitingNone && this.#source.listenerCount('data') > 0) this.#source.resume();
  };

  #onEnd = () => {
    if (this.#endsDestination) this.#destination.end();
    else this.#onDone();
  };

  #onDone = () => {
    this.#source.unpipe(this.#destination);
  };

  /** Listening for the error must not be what keeps it from being thrown. */
  #onError = (error) => {
    const destination = this.#destination;
    this.#onDone();
    destination.removeListener('error', this.#onError);
    if (destination.listenerCount?.('error') !== 0) return;
    const state = destination._writableState ?? destination._readableState;
    if (state && !state.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  };

  /** A source can be piped to one destination twice. `claim` lets one `unpipe` cut only one of the links. */
  #onUnpipe = (source, claim) => {
    if (source !== this.#source || claim?.hasUnpiped !== false) return;
    claim.hasUnpiped = true;
    this.#isCut = true;
    const destination = this.#destination;
    destination.removeListener('close', this.#onDone);
    destination.removeListener('finish', this.#onDone);
    destination.removeListener('drain', this.#onDrain);
    destination.removeListener('error', this.#onError);
    destination.removeListener('unpipe', this.#onUnpipe);
    source.removeListener('end', this.#onEnd);
    source.removeListener('data', this.#onData);
    if (this.#hasBeenFull && source._readableState.awaitDrainWriters) this.#onDrain();
  };
}

function pipe(source, destination, options) {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  state.pipes = [...state.pipes, destination];
  new Link(source, destination, options?.end !== false && !isStandardOutput(destination)).connect();
  return destination;
}

/** Without a `destination`, cuts every link. */
function unpipe(source, destination) {
  const state = source._readableState;
  const index = state.pipes.indexOf(destination);
  if (destination && index < 0) return;
  const cut = destination ? [destination] : state.pipes;
  state.pipes = destination ? state.pipes.toSpliced(index, 1) : [];
  if (state.pipes.length === 0) source.pause();
  for (const each of cut) each.emit('unpipe', source, { hasUnpiped: false });
}

/** The `pipe` of a bare Stream, which has no buffer and no `unpipe`. */
function pipeLegacy(source, destination, options) {
  const listeners = [];
  function listen(emitter, type, listener) {
    listeners.push({ emitter, type, listener });
    if (type === 'error') listenFirst(emitter, type, listener);
    else emitter.on(type, listener);
  }
  function disconnect() {
    for (const { emitter, type, listener } of listeners.splice(0)) emitter.removeListener(type, listener);
  }
  function onError(error) {
    disconnect();
    if (this.listenerCount?.('error') === 0) this.emit('error', error);
  }

  listen(source, 'data', (chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  listen(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  if (!destination._isStdio && options?.end !== false) {
    let isOver = false;
    const concludeWith = (method) => () => {
      if (isOver) return;
      isOver = true;
      destination[method]?.();
    };
    listen(source, 'end', concludeWith('end'));
    listen(source, 'close', concludeWith('destroy'));
  }
  listen(source, 'error', onError);
  listen(destination, 'error', onError);
  listen(source, 'end', disconnect);
  listen(source, 'close', disconnect);
  listen(destination, 'close', disconnect);
  destination.emit('pipe', source);
  return destination;
}

module.exports = { pipe, pipeLegacy, unpipe };
