// The methods of a Buffer that read and write numbers. The fixed widths are spelled out so that the JIT inlines them.

const { outOfBounds } = require('node/buffer/create');

const errors = () => require('runtime/errors');
const scratch = new DataView(new ArrayBuffer(8));

function failIndex(index, name, min, max) {
  if (typeof index !== 'number') throw errors().invalidArgType(name, 'number', index);
  if (Math.floor(index) !== index) throw errors().outOfRange(name, 'an integer', index);
  throw max < 0 ? outOfBounds() : errors().outOfRange(name, `>= ${min} and <= ${max}`, index);
}

function checkOffset(bytes, offset, width) {
  if (typeof offset !== 'number' || bytes[offset] === undefined || bytes[offset + width - 1] === undefined) {
    failIndex(offset, 'offset', 0, bytes.length - width);
  }
}

function checkWidth(width) {
  if (!Number.isInteger(width) || width < 1 || width > 6) failIndex(width, 'byteLength', 1, 6);
}

function checkValue(value, min, max, width) {
  if (!(value < min || value > max)) return;
  const n = typeof min === 'bigint' ? 'n' : '';
  const power = `2${n} ** ${width * 8 - (min < 0 ? 1 : 0)}${n}`;
  const range = width <= 4 ? `>= ${min} and <= ${max}` : `>= ${min < 0 ? `-(${power})` : `0${n}`} and < ${power}`;
  throw errors().outOfRange('value', range, value);
}

function read8(bytes, offset) {
  checkOffset(bytes, offset, 1);
  return bytes[offset];
}

function read16(bytes, offset, little) {
  checkOffset(bytes, offset, 2);
  return little ? bytes[offset] | (bytes[offset + 1] << 8) : (bytes[offset] << 8) | bytes[offset + 1];
}

function read32(bytes, offset, little) {
  checkOffset(bytes, offset, 4);
  return little
    ? bytes[offset] | (bytes[offset + 1] << 8) | (bytes[offset + 2] << 16) | (bytes[offset + 3] << 24)
    : (bytes[offset] << 24) | (bytes[offset + 1] << 16) | (bytes[offset + 2] << 8) | bytes[offset + 3];
}

/** Copies `width` bytes, 4 or 8, to the scratch view as they lie. */
function load(bytes, offset, width) {
  checkOffset(bytes, offset, width);
  for (let i = 0; i < width; i += 4) scratch.setInt32(i, read32(bytes, offset + i, true), true);
  return scratch;
}

function readAny(bytes, offset, width, little, signed) {
  if (offset === undefined) failIndex(offset, 'offset');
  checkWidth(width);
  checkOffset(bytes, offset, width);
  let value = 0;
  for (let i = 0; i < width; i++) value = value * 256 + bytes[little ? offset + width - 1 - i : offset + i];
  const range = 2 ** (8 * width);
  return signed && value >= range / 2 ? value - range : value;
}

function write8(bytes, value, offset, min, max) {
  if (typeof offset !== 'number') failIndex(offset, 'offset');
  checkValue(value, min, max, 1);
  checkOffset(bytes, offset, 1);
  bytes[offset] = value;
  return offset + 1;
}

function write16(bytes, value, offset, min, max, little) {
  checkValue(value, min, max, 2);
  checkOffset(bytes, offset, 2);
  bytes[offset] = little ? value : value >> 8;
  bytes[offset + 1] = little ? value >> 8 : value;
  return offset + 2;
}

function put32(bytes, value, offset, little) {
  bytes[offset] = little ? value : value >> 24;
  bytes[offset + 1] = little ? value >> 8 : value >> 16;
  bytes[offset + 2] = little ? value >> 16 : value >> 8;
  bytes[offset + 3] = little ? value >> 24 : value;
}

function write32(bytes, value, offset, min, max, little) {
  checkValue(value, min, max, 4);
  checkOffset(bytes, offset, 4);
  put32(bytes, value, offset, little);
  return offset + 4;
}

/** The reverse of `load`. */
function store(bytes, offset, width) {
  checkOffset(bytes, offset, width);
  for (let i = 0; i < width; i += 4) put32(bytes, scratch.getInt32(i, true), offset + i, true);
  return offset + width;
}

function writeBig(bytes, value, offset, min, max, little) {
  checkValue(value, min, max, 8);
  scratch.setBigUint64(0, value & MAX_UINT64, little);
  return store(bytes, offset, 8);
}

function writeFloating(bytes, value, offset, width, little) {
  if (width === 4) scratch.setFloat32(0, value, little);
  else scratch.setFloat64(0, value, little);
  return store(bytes, offset, width);
}

function writeAny(bytes, value, offset, width, little, signed) {
  checkWidth(width);
  const range = 2 ** (8 * width);
  checkValue(value, signed ? -range / 2 : 0, (signed ? range / 2 : range) - 1, width);
  checkOffset(bytes, offset, width);
  let rest = Math.trunc(value);
  for (let i = 0; i < width; i++) {
    bytes[little ? offset + i : offset + width - 1 - i] = rest;
    rest = Math.floor(rest / 256);
  }
  return offset + width;
}

const MAX_UINT64 = 2n ** 64n - 1n;
const MIN_INT64 = -(2n ** 63n);
const MAX_INT64 = 2n ** 63n - 1n;

// biome-ignore format: a table reads best with one method on a line
module.exports = {
  readUInt8(offset = 0) { return read8(this, offset); },
  readInt8(offset = 0) { return (read8(this, offset) << 24) >> 24; },
  readUInt16LE(offset = 0) { return read16(this, offset, true); },
  readUInt16BE(offset = 0) { return read16(this, offset, false); },
  readInt16LE(offset = 0) { return (read16(this, offset, true) << 16) >> 16; },
  readInt16BE(offset = 0) { return (read16(this, offset, false) << 16) >> 16; },
  readUInt32LE(offset = 0) { return read32(this, offset, true) >>> 0; },
  readUInt32BE(offset = 0) { return read32(this, offset, false) >>> 0; },
  readInt32LE(offset = 0) { return read32(this, offset, true); },
  readInt32BE(offset = 0) { return read32(this, offset, false); },
  readUIntLE(offset, width) { return readAny(this, offset, width, true, false); },
  readUIntBE(offset, width) { return readAny(this, offset, width, false, false); },
  readIntLE(offset, width) { return readAny(this, offset, width, true, true); },
  readIntBE(offset, width) { return readAny(this, offset, width, false, true); },
  readBigUInt64LE(offset = 0) { return load(this, offset, 8).getBigUint64(0, true); },
  readBigUInt64BE(offset = 0) { return load(this, offset, 8).getBigUint64(0, false); },
  readBigInt64LE(offset = 0) { return load(this, offset, 8).getBigInt64(0, true); },
  readBigInt64BE(offset = 0) { return load(this, offset, 8).getBigInt64(0, false); },
  readFloatLE(offset = 0) { return load(this, offset, 4).getFloat32(0, true); },
  readFloatBE(offset = 0) { return load(this, offset, 4).getFloat32(0, false); },
  readDoubleLE(offset = 0) { return load(this, offset, 8).getFloat64(0, true); },
  readDoubleBE(offset = 0) { return load(this, offset, 8).getFloat64(0, false); },

  writeUInt8(value, offset = 0) { return write8(this, +value, offset, 0, 0xff); },
  writeInt8(value, offset = 0) { return write8(this, +value, offset, -0x80, 0x7f); },
  writeUInt16LE(value, offset = 0) { return write16(this, +value, offset, 0, 0xffff, true); },
  writeUInt16BE(value, offset = 0) { return write16(this, +value, offset, 0, 0xffff, false); },
  writeInt16LE(value, offset = 0) { return write16(this, +value, offset, -0x8000, 0x7fff, true); },
  writeInt16BE(value, offset = 0) { return write16(this, +value, offset, -0x8000, 0x7fff, false); },
  writeUInt32LE(value, offset = 0) { return write32(this, +value, offset, 0, 0xffffffff, true); },
  writeUInt32BE(value, offset = 0) { return write32(this, +value, offset, 0, 0xffffffff, false); },
  writeInt32LE(value, offset = 0) { return write32(this, +value, offset, -0x80000000, 0x7fffffff, true); },
  writeInt32BE(value, offset = 0) { return write32(this, +value, offset, -0x80000000, 0x7fffffff, false); },
  writeUIntLE(value, offset, width) { return writeAny(this, +value, offset, width, true, false); },
  writeUIntBE(value, offset, width) { return writeAny(this, +value, offset, width, false, false); },
  writeIntLE(value, offset, width) { return writeAny(this, +value, offset, width, true, true); },
  writeIntBE(value, offset, width) { return writeAny(this, +value, offset, width, false, true); },
  writeBigUInt64LE(value, offset = 0) { return writeBig(this, value, offset, 0n, MAX_UINT64, true); },
  writeBigUInt64BE(value, offset = 0) { return writeBig(this, value, offset, 0n, MAX_UINT64, false); },
  writeBigInt64LE(value, offset = 0) { return writeBig(this, value, offset, MIN_INT64, MAX_INT64, true); },
  writeBigInt64BE(value, offset = 0) { return writeBig(this, value, offset, MIN_INT64, MAX_INT64, false); },
  writeFloatLE(value, offset = 0) { return writeFloating(this, +value, offset, 4, true); },
  writeFloatBE(value, offset = 0) { return writeFloating(this, +value, offset, 4, false); },
  writeDoubleLE(value, offset = 0) { return writeFloating(this, +value, offset, 8, true); },
  writeDoubleBE(value, offset = 0) { return writeFloating(this, +value, offset, 8, false); },
};

for (const name of Object.keys(module.exports)) module.exports[name.replace('UInt', 'Uint')] = module.exports[name];
