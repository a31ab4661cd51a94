// node:stream/promises.

function finished(stream, options) {
  if (options?.cleanup) require('runtime/validate').validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const removeListeners = require('node/stream/finished').finished(stream, options, (error) => {
      if (options?.cleanup) removeListeners();
      if (error) reject(error);
      else resolve();
    });
  });
}

function isOptions(value) {
  const { isIterable, isNodeStream, isWebStream } = require('node/stream/status');
  return (
    typeof value === 'object' && value !== null && !(isNodeStream(value) || isIterable(value) || isWebStream(value))
  );
}

function pipeline(...args) {
  return new Promise((resolve, reject) => {
    const options = isOptions(args.at(-1)) ? args.pop() : undefined;
    require('node/stream/pipeline').runPipeline(
      args,
      (error, value) => (error ? reject(error) : resolve(value)),
      options,
    );
  });
}

module.exports = { finished, pipeline };
