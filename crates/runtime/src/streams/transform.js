// TransformStream and its controller: https://streams.spec.whatwg.org/#ts-model

const deferred = require('runtime/deferred');
const { checkDictionary, createSlot, defineInterface, refuseConstruction } = require('runtime/interface');
const common = require('runtime/streams/common');
const { wrapReadable } = require('runtime/streams/readable');
const { DefaultControllerCore, ReadableCore } = require('runtime/streams/readable-core');
const { wrapWritable } = require('runtime/streams/writable');
const { WritableCore } = require('runtime/streams/writable-core');

const { WILL_REPORT, later, methodOf, nothing, promiseFrom, rangeError, stateError, strategyFrom } = common;

const transformSlot = createSlot('TransformStream');
const controllerSlot = createSlot('TransformStreamDefaultController');

class TransformCore {
  /** The output is not asking for a chunk. It starts so, until the first pull. */
  hasBackpressure = true;
  /** `{ transform, flush, cancel }`, or null once one side has ended. */
  #transformer;
  #isPullPending = false;
  /** The chunk that waits for back-pressure to lift, boxed. */
  #heldWrite = null;
  #finished = null;

  constructor(transformer, started, writableStrategy, readableStrategy) {
    this.#transformer = transformer;
    this.input = new WritableCore(writableStrategy);
    this.output = new DefaultControllerCore(new ReadableCore(), readableStrategy);
    this.writable = wrapWritable(this.input);
    this.readable = wrapReadable(this.output.stream);
    const start = () => started;
    this.input.start({
      start,
      write: (chunk) => this.#write(chunk),
      close: () => this.#finish('flush', undefined, this.output.stream, () => this.output.close()),
      abort: async (reason) => this.#finish('cancel', reason, this.output.stream, () => this.output.fail(reason)),
    });
    this.output.start({
      start,
      pull: () => this.#pull(),
      cancel: (reason) => this.#finish('cancel', reason, this.input, () => this.#failInput(reason)),
    });
  }

  enqueue(chunk) {
    const { output } = this;
    if (!output.isOpen) throw stateError('Unable to enqueue');
    try {
      output.enqueue(chunk);
    } catch (error) {
      this.#failInput(error);
      throw output.stream.storedError;
    }
    if (this.hasBackpressure || output.wantsChunk) return;
    this.hasBackpressure = true;
    if (this.#isPullPending) later(output.pullDone);
    this.#isPullPending = false;
  }

  fail(error) {
    this.output.fail(error);
    this.#failInput(error);
  }

  terminate() {
    this.output.close();
    this.#failInput(stateError('TransformStream has been terminated'));
  }

  #failInput(error) {
    this.#transformer = null;
    this.input.fail(error);
    this.#liftBackpressure();
  }

  #liftBackpressure() {
    if (this.hasBackpressure && this.#heldWrite !== null) later(this.#resumeWrite);
    this.hasBackpressure = false;
  }

  /** A pull lasts until the output is full again. */
  #pull() {
    this.#liftBackpressure();
    this.#isPullPending = true;
    return WILL_REPORT;
  }

  #write(chunk) {
    if (this.hasBackpressure) this.#heldWrite = { chunk };
    else this.#transform(chunk);
    return WILL_REPORT;
  }

  #resumeWrite = () => {
    const { input } = this;
    const { chunk } = this.#heldWrite;
    this.#heldWrite = null;
    if (input.state === 'erroring') later(() => input.writeFailed(input.storedError));
    else this.#transform(chunk);
  };

  #transform(chunk) {
    common.runAlgorithm(this.#transformer?.transform ?? nothing, chunk, this.#transformDone, this.#transformFailed);
  }

  #transformDone = () => later(this.input.writeDone);

  #transformFailed = (error) => {
    this.fail(error);
    later(() => this.input.writeFailed(error));
  };

  /** One side has ended: runs the transformer's last `step`, once, and then ends `otherSide` by `passOn`. */
  #finish(step, reason, otherSide, passOn) {
    if (this.#finished !== null) return this.#finished.promise;
    const finished = deferred();
    const algorithm = this.#transformer?.[step] ?? nothing;
    this.#finished = finished;
    this.#transformer = null;
    const onDone = () => {
      if (otherSide.state === 'errored') return finished.reject(otherSide.storedError);
      passOn();
      return finished.resolve();
    };
    promiseFrom(algorithm, reason).then(onDone, (error) => {
      if (otherSide === this.input) this.#failInput(error);
      else this.output.fail(error);
      finished.reject(error);
    });
    return finished.promise;
  }
}

class TransformStream {
  constructor(transformer = {}, writableStrategy = undefined, readableStrategy = undefined) {
    if (transformer === null) throw require('runtime/errors').invalidArgType('transformer', 'Object', transformer);
    checkDictionary(transformer, 'transformer');
    checkDictionary(writableStrategy, 'writableStrategy');
    checkDictionary(readableStrategy, 'readableStrategy');
    for (const name of ['readableType', 'writableType']) {
      if (transformer[name] !== undefined) throw rangeError(`transformer.${name}`, transformer[name]);
    }
    const cancel = methodOf(transformer, 'cancel', 'transformer');
    const flush = methodOf(transformer, 'flush', 'transformer');
    const start = methodOf(transformer, 'start', 'transformer');
    const transform = methodOf(transformer, 'transform', 'transformer');
    const controller = Object.create(TransformStreamDefaultController.prototype);
    const algorithms = {
      transform: transform === nothing ? (chunk) => core.enqueue(chunk) : (chunk) => transform(chunk, controller),
      flush: () => flush(controller),
      cancel,
    };
    const started = deferred();
    const strategies = [strategyFrom(writableStrategy, 1), strategyFrom(readableStrategy, 0)];
    const core = new TransformCore(algorithms, started.promise, ...strategies);
    transformSlot.fill(this, core);
    started.resolve(start(controllerSlot.fill(controller, core)));
  }

  get readable() {
    return transformSlot.of(this).readable;
  }

  get writable() {
    return transformSlot.of(this).writable;
  }
}
defineInterface(TransformStream, (stream) => {
  const { readable, writable, hasBackpressure } = transformSlot.of(stream);
  return { readable, writable, backpressure: hasBackpressure };
});

class TransformStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get desiredSize() {
    return controllerSlot.of(this).output.desiredSize;
  }

  enqueue(chunk = undefined) {
    controllerSlot.of(this).enqueue(chunk);
  }

  error(reason = undefined) {
    controllerSlot.of(this).fail(reason);
  }

  terminate() {
    controllerSlot.of(this).terminate();
  }
}
defineInterface(TransformStreamDefaultController, (controller) => ({
  stream: transformSlot.fill(Object.create(TransformStream.prototype), controllerSlot.of(controller)),
}));

module.exports = { TransformStream, TransformStreamDefaultController };
