// node:zlib. The functions that take a whole buffer make one call or one job, and no stream.

const { ZLIB_CODES } = require('runtime/compression/codec');
const constants = require('runtime/compression/constants');
const { isAnyArrayBuffer } = require('runtime/types');
const { invalidArgType } = require('runtime/errors');
const { validateFunction, validateUint32 } = require('runtime/validate');
const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');
const { exportLazily } = require('runtime/interface');
const { defineMissing } = require('node/missing');
const { MODES, readOptions, wholeOutput } = require('node/zlib/options');

const createStream = (name, options) => new (require('node/zlib/streams')[name])(options);

function toInput(input) {
  if (ArrayBuffer.isView(input)) return asBuffer(input);
  if (typeof input === 'string' || isAnyArrayBuffer(input)) return Buffer.from(input);
  throw invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], input);
}

function toResult(name, options, settings, outcome) {
  settings.codec.close();
  const buffer = wholeOutput(outcome, settings.maxOutputLength);
  if (!options?.info) return buffer;
  const engine = createStream(name, options);
  engine.bytesWritten = outcome.read;
  engine.close();
  return { buffer, engine };
}

function convertNow(name, input, options) {
  const settings = readOptions(MODES[name], options);
  const outcome = settings.codec.run(toInput(input), settings.finishFlush, settings.maxOutputLength + 1);
  return toResult(name, options, settings, outcome);
}

function convertLater(name, input, options, callback) {
  if (typeof options === 'function') return convertLater(name, input, undefined, options);
  const settings = readOptions(MODES[name], options);
  validateFunction(callback, 'callback');
  const { codec, finishFlush, maxOutputLength } = settings;
  const outputs = [];
  const bytes = toInput(input ?? '');
  let size = 0;
  let read = 0;
  const runOn = () =>
    codec.runLater(read === 0 ? bytes : bytes.subarray(read), finishFlush, maxOutputLength + 1 - size, (outcome) => {
      const { error, output = Buffer.alloc(0) } = outcome;
      outputs.push(output);
      size += output.byteLength;
      read += outcome.read;
      if (!error && outcome.hasMore && size <= maxOutputLength) return runOn();
      let result;
      try {
        result = toResult(name, options, settings, {
          error,
          read,
          output: outputs.length === 1 ? output : Buffer.concat(outputs),
        });
      } catch (failure) {
        return callback(failure);
      }
      callback(null, result);
    });
  runOn();
}

function checkChecksumArguments(data, value) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(value, 'value');
}

exports.crc32 = function crc32(data, value = 0) {
  checkChecksumArguments(data, value);
  return native('compression').crc32(toInput(data), value >>> 0);
};

exports.crc32c = function crc32c(data, value = 0) {
  checkChecksumArguments(data, value);
  return native('compression').crc32c(toInput(data), value >>> 0);
};

exportLazily(exports, {
  'node/zlib/streams': Object.keys(MODES),
});

for (const name in MODES) {
  const verb = name[0].toLowerCase() + name.slice(1);
  exports[verb] = (input, options, callback) => convertLater(name, input, options, callback);
  exports[`${verb}Sync`] = (input, options) => convertNow(name, input, options);
  exports[`create${name}`] = (options) => createStream(name, options);
}

const ZIP_API = `ZipEntry ZipFile ZipBuffer createZipArchive createZipArchiveSync zipFiles getMaxZipContentSize
  setMaxZipContentSize`;
defineMissing(exports, 'zlib', ZIP_API);
defineMissing(exports.ZipEntry, 'zlib.ZipEntry', 'create createStream createSymlink createSync read');
defineMissing(exports.ZipFile, 'zlib.ZipFile', 'open openSync');

const codes = Object.fromEntries(
  ZLIB_CODES.flatMap((name) => [
    [name, constants[name]],
    [constants[name], name],
  ]),
);

Object.defineProperties(exports, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});

// Older programs read the constants from the module itself.
for (const name in constants) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(exports, name, { value: constants[name] });
}
