// stream.compose: a pipeline that looks like one Duplex.

const status = require('node/stream/status');
const { abortStream, addAbortSignal } = require('node/stream/abort');
const { Bridge } = require('node/stream/bridge');
const { duplexFrom } = require('node/stream/duplex-from');
const { watch } = require('node/stream/finished');
const { runPipeline } = require('node/stream/pipeline');
const { invalidArgValue, missingArgs } = require('runtime/errors');
const { validateAbortSignal, validateObject } = require('runtime/validate');

const canBeRead = (stage) => status.isReadable(stage) || status.isWebReadable(stage) || status.isWebPair(stage);
const canBeWritten = (stage) => status.isWritable(stage) || status.isWebWritable(stage) || status.isWebPair(stage);

function checkJoints(stages, given) {
  stages.forEach((stage, index) => {
    if (!status.isNodeStream(stage) && !status.isWebStream(stage)) return;
    const complain = (reason) => invalidArgValue(`streams[${index}]`, given[index], reason);
    if (index < stages.length - 1 && !canBeRead(stage)) throw complain('must be readable');
    if (index > 0 && !canBeWritten(stage)) throw complain('must be writable');
  });
}

/** A Node stream for the `side` ('readable' or 'writable') of a stage. */
function nodeStreamFor(stage, side) {
  if (status.isNodeStream(stage)) return stage;
  const web = status.isWebPair(stage) ? stage[side] : stage;
  const adapted = require('node/stream/from-web')[`${side}FromWeb`](web, { decodeStrings: false, objectMode: true });
  // The pipeline reports the same failure.
  return adapted.on('error', () => {});
}

function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return duplexFrom(given[0]);
  const isOuter = (index) => index === 0 || index === given.length - 1;
  const stages = given.map((stage, index) =>
    typeof stage === 'function' && isOuter(index) ? duplexFrom(stage) : stage,
  );
  checkJoints(stages, given);

  const last = runPipeline(stages, (error) => {
    bridge.innerOver(error);
    if (!input && !output) duplex.destroy();
  });
  const input = canBeWritten(stages[0]) ? nodeStreamFor(stages[0], 'writable') : undefined;
  const output = canBeRead(last) ? nodeStreamFor(last, 'readable') : undefined;
  const bridge = new Bridge(input, output, {
    writableObjectMode: stages[0].writableObjectMode,
    readableObjectMode: last.readableObjectMode,
  });
  const { duplex } = bridge;

  if (input) watch(output ?? last, {}, bridge.inputDone);
  if (output) {
    duplex._read = () => output.resume();
    output.on('data', (chunk) => duplex.push(chunk) || output.pause());
    output.on('end', () => duplex.push(null));
  }
  bridge.onDestroy((error) => {
    if (status.isNodeStream(last)) abortStream(last, error);
  });
  return duplex;
}

/** `readable.compose(stage, options)`. */
function composeAfter(readable, stage, options) {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  const signal = options?.signal ?? undefined;
  validateAbortSignal(signal, 'options.signal');
  const composed = compose(readable, stage);
  return signal ? addAbortSignal(signal, composed) : composed;
}

module.exports = { compose, composeAfter };
