// The vocabulary of V8's serialization format, version 15. Integers are base-128 varints, and doubles little-endian.

const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');

const VERSION = 15;

const byteOf = (character) => character.charCodeAt(0);
const asBytes = (table) => Object.fromEntries(Object.entries(table).map(([name, tag]) => [name, byteOf(tag)]));

const Tag = asBytes({
  version: '\xff',
  padding: '\0',
  hole: '-',
  undefined: '_',
  null: '0',
  true: 'T',
  false: 'F',
  int32: 'I',
  uint32: 'U',
  double: 'N',
  bigint: 'Z',
  utf8: 'S',
  latin1: '"',
  utf16: 'c',
  reference: '^',
  object: 'o',
  objectEnd: '{',
  sparseArray: 'a',
  sparseArrayEnd: '@',
  denseArray: 'A',
  denseArrayEnd: '$',
  date: 'D',
  boxedTrue: 'y',
  boxedFalse: 'x',
  boxedNumber: 'n',
  boxedBigint: 'z',
  boxedString: 's',
  regexp: 'R',
  map: ';',
  mapEnd: ':',
  set: "'",
  setEnd: ',',
  buffer: 'B',
  resizableBuffer: '~',
  transferredBuffer: 't',
  view: 'V',
  sharedBuffer: 'u',
  hostObject: '\\',
  error: 'r',
});

const ErrorField = asBytes({ message: 'm', stack: 's', cause: 'c', end: '.' });

const ERROR_CLASSES = new Map(
  Object.entries({ E: EvalError, R: RangeError, F: ReferenceError, S: SyntaxError, T: TypeError, U: URIError }).map(
    ([tag, Class]) => [byteOf(tag), Class],
  ),
);

/** Each with V8's tag for it. As a host object, Node numbers a view by its place here. */
const VIEWS = [
  [Int8Array, 'b'],
  [Uint8Array, 'B'],
  [Uint8ClampedArray, 'C'],
  [Int16Array, 'w'],
  [Uint16Array, 'W'],
  [Int32Array, 'd'],
  [Uint32Array, 'D'],
  [Float32Array, 'f'],
  [Float64Array, 'F'],
  [DataView, '?'],
  [Buffer, 'B'],
  [BigInt64Array, 'q'],
  [BigUint64Array, 'Q'],
  [Float16Array, 'h'],
].map(([Class, tag]) => ({ Class, tag: byteOf(tag) }));

const ViewFlag = { tracksLength: 1, isResizable: 2 };

/** From the lowest bit up. `l` is V8's own. */
const REGEXP_FLAGS = 'gimyusldv';

function bytesOf(view, name) {
  if (ArrayBuffer.isView(view)) return asBuffer(view);
  const message = `${name} must be a TypedArray or a DataView`;
  throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

module.exports = { bytesOf, ERROR_CLASSES, ErrorField, REGEXP_FLAGS, Tag, VERSION, ViewFlag, VIEWS };
