// The array-like methods of Readable. Each takes the stream as its first argument.

const Readable = require('node/stream/readable');
const { AbortError, codedError, outOfRange } = require('runtime/errors');
const { AbortController, AbortSignal } = require('runtime/event/abort');
const { abortErrorOf } = require('runtime/event/on-abort');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('runtime/validate');

/** What a mapper returns to yield nothing. */
const SKIP = Symbol('skip');

function signalFrom(options) {
  if (options === undefined || options === null) return undefined;
  validateObject(options, 'options');
  validateAbortSignal(options.signal ?? undefined, 'options.signal');
  return options.signal ?? undefined;
}

function checkSignal(signal) {
  if (signal?.aborted) throw new AbortError();
}

/** Where one async function waits for another to make progress. */
class Gate {
  #open = null;

  wait() {
    return new Promise((resolve) => {
      this.#open = resolve;
    });
  }

  open() {
    this.#open?.();
    this.#open = null;
  }
}

/** Yields the mapper's results in order, with up to `concurrency` calls running and `capacity` results unread. */
async function* mapConcurrently(stream, mapper, { concurrency, capacity, signal }) {
  const mapperOptions = { signal: AbortSignal.any(signal ? [signal] : []) };
  const results = [];
  const resultAdded = new Gate();
  const roomMade = new Gate();
  let running = 0;
  let isStopped = false;
  let isExhausted = false;

  const isFull = () => running >= concurrency || results.length >= capacity;
  function reconsider() {
    if (!isFull()) roomMade.open();
  }
  function onMapped() {
    running--;
    reconsider();
  }
  function onFailed() {
    isStopped = true;
  }
  function add(result) {
    running++;
    result.then(onMapped, onFailed);
    results.push(result);
    resultAdded.open();
  }

  async function feed() {
    try {
      for await (const chunk of stream) {
        if (isStopped) break;
        checkSignal(signal);
        try {
          add(Promise.resolve(mapper(chunk, mapperOptions)));
        } catch (error) {
          add(Promise.reject(error));
        }
        if (!isStopped && isFull()) await roomMade.wait();
      }
    } catch (error) {
      add(Promise.reject(error));
    }
    isExhausted = true;
    resultAdded.open();
  }

  feed();
  try {
    while (results.length > 0 || !isExhausted) {
      if (results.length === 0) {
        await resultAdded.wait();
        continue;
      }
      const value = await results[0];
      checkSignal(signal);
      if (value !== SKIP) yield value;
      results.shift();
      reconsider();
    }
  } finally {
    isStopped = true;
    roomMade.open();
  }
}

/** `adapt` makes the mapper from the program's `fn`. */
function mapped(stream, fn, options, adapt = () => fn) {
  validateFunction(fn, 'fn');
  const signal = signalFrom(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  return mapConcurrently(stream, adapt(), { concurrency, capacity: concurrency + highWaterMark, signal });
}

/** The chunks for which `fn` is `verdict`. */
function matching(stream, fn, options, verdict) {
  return mapped(stream, fn, options, () => async (chunk, mapperOptions) => {
    return Boolean(await fn(chunk, mapperOptions)) === verdict ? chunk : SKIP;
  });
}

/** The first of `values`, in an array, or undefined if there is none. */
async function firstOf(values) {
  for await (const value of values) return [value];
  return undefined;
}

async function* flatten(groups) {
  for await (const group of groups) yield* group;
}

async function* slice(stream, start, end, signal) {
  checkSignal(signal);
  let index = 0;
  for await (const chunk of stream) {
    checkSignal(signal);
    if (index >= start && index < end) yield chunk;
    if (++index >= end) return;
  }
}

function countFrom(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

async function reduce(stream, reducer, ...rest) {
  validateFunction(reducer, 'reducer');
  const signal = signalFrom(rest[1]);
  if (signal?.aborted) {
    await require('node/stream/promises').finished(stream.destroy(abortErrorOf(signal)));
    throw abortErrorOf(signal);
  }
  const scope = new AbortController();
  const reducerOptions = { signal: AbortSignal.any(signal ? [signal, scope.signal] : [scope.signal]) };
  let hasTotal = rest.length > 0;
  let total = rest[0];
  try {
    for await (const chunk of stream) {
      checkSignal(signal);
      total = hasTotal ? await reducer(total, chunk, reducerOptions) : chunk;
      hasTotal = true;
    }
  } finally {
    scope.abort();
  }
  if (hasTotal) return total;
  throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
}

async function toArray(stream, options) {
  const signal = signalFrom(options);
  const chunks = [];
  for await (const chunk of stream) {
    if (signal?.aborted) throw abortErrorOf(signal);
    chunks.push(chunk);
  }
  return chunks;
}

async function forEach(stream, fn, options) {
  const visitAndSkip = () => async (chunk, mapperOptions) => {
    await fn(chunk, mapperOptions);
    return SKIP;
  };
  await firstOf(mapped(stream, fn, options, visitAndSkip));
}

module.exports = {
  forEach,
  reduce,
  toArray,
  map: (stream, fn, options) => Readable.from(mapped(stream, fn, options)),
  filter: (stream, fn, options) => Readable.from(matching(stream, fn, options, true)),
  flatMap: (stream, fn, options) => Readable.from(flatten(mapped(stream, fn, options))),
  drop: (stream, count, options) => Readable.from(slice(stream, countFrom(count), Infinity, signalFrom(options))),
  take: (stream, count, options) => Readable.from(slice(stream, 0, countFrom(count), signalFrom(options))),
  some: async (stream, fn, options) => (await firstOf(matching(stream, fn, options, true))) !== undefined,
  every: async (stream, fn, options) => (await firstOf(matching(stream, fn, options, false))) === undefined,
  find: async (stream, fn, options) => (await firstOf(matching(stream, fn, options, true)))?.[0],
};
