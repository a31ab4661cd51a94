// What the readable and the writable side's state have in common.
//
// A server makes a stream for each request, so a side's booleans are bits of one field, `flags`, and the object stays
// small. Each bit also has the name under which packages read and set it.

const { Buffer } = require('node/buffer');

const OBJECT_MODE = 1 << 0;
const CONSTRUCTED = 1 << 1;
const AUTO_DESTROY = 1 << 2;
const EMIT_CLOSE = 1 << 3;
const DESTROYED = 1 << 4;
const CLOSED = 1 << 5;
const CLOSE_EMITTED = 1 << 6;
const ERROR_EMITTED = 1 << 7;
/** The implementer's `_read`, `_write` or `_final` is on the stack, so events must wait for a tick. */
const SYNC = 1 << 8;

/** The `index`th bit that is free for one side's own use. */
const sideFlag = (index) => 1 << (9 + index);

/** Gives `State` an accessor for each shared bit and for each of `sideFlags`. */
function nameFlags(State, sideFlags) {
  const flags = {
    objectMode: OBJECT_MODE,
    constructed: CONSTRUCTED,
    autoDestroy: AUTO_DESTROY,
    emitClose: EMIT_CLOSE,
    destroyed: DESTROYED,
    closed: CLOSED,
    closeEmitted: CLOSE_EMITTED,
    errorEmitted: ERROR_EMITTED,
    sync: SYNC,
    ...sideFlags,
  };
  for (const name of Object.keys(flags)) {
    const bit = flags[name];
    Object.defineProperty(State.prototype, name, {
      get() {
        return (this.flags & bit) !== 0;
      },
      set(isOn) {
        this.flags = isOn ? this.flags | bit : this.flags & ~bit;
      },
    });
  }
}

/** Copies the getters and setters of `accessors` to `target`, not enumerable. */
function defineAccessors(target, accessors) {
  for (const name of Object.keys(accessors)) {
    const { get, set } = Object.getOwnPropertyDescriptor(accessors, name);
    Object.defineProperty(target, name, { get, set, configurable: true });
  }
}

const DEFAULT_FLAGS = CONSTRUCTED | AUTO_DESTROY | EMIT_CLOSE | SYNC;

function flagsFrom(options, isSideInObjectMode) {
  let flags = DEFAULT_FLAGS;
  if (options.objectMode || isSideInObjectMode) flags |= OBJECT_MODE;
  if (options.autoDestroy === false) flags &= ~AUTO_DESTROY;
  if (options.emitClose === false) flags &= ~EMIT_CLOSE;
  return flags;
}

let defaultByteMark = 64 * 1024;
let defaultObjectMark = 16;

const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaultObjectMark : defaultByteMark);

function setDefaultHighWaterMark(objectMode, value) {
  require('runtime/validate').validateInteger(value, 'value', 0);
  if (objectMode) defaultObjectMark = value;
  else defaultByteMark = value;
}

/** `sideOption` names the option that a duplex has for this side alone. */
function highWaterMarkFrom(options, flags, sideOption) {
  const mark = options.highWaterMark ?? (sideOption && options[sideOption]);
  if (mark === undefined || mark === null) return getDefaultHighWaterMark(flags & OBJECT_MODE);
  if (Number.isInteger(mark) && mark >= 0) return mark;
  throw require('runtime/errors').invalidArgValue(`options.${sideOption ?? 'highWaterMark'}`, mark);
}

function checkedEncoding(encoding) {
  if (encoding === 'utf8' || encoding === 'utf-8') return 'utf8';
  if (Buffer.isEncoding(encoding)) return encoding;
  throw require('runtime/errors').unknownEncoding(encoding);
}

/** The engine compiles `pop` in line, and calls out for `shift`. */
const takeFirst = (queue) => (queue.length === 1 ? queue.pop() : queue.shift());

const isBytes = (chunk) => chunk instanceof Buffer || ArrayBuffer.isView(chunk);

/** A Buffer over the memory of any typed array or DataView. */
const asBuffer = (view) => (view instanceof Buffer ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength));

module.exports = {
  AUTO_DESTROY,
  CLOSE_EMITTED,
  CONSTRUCTED,
  DEFAULT_FLAGS,
  DESTROYED,
  ERROR_EMITTED,
  OBJECT_MODE,
  SYNC,
  asBuffer,
  checkedEncoding,
  defineAccessors,
  flagsFrom,
  getDefaultHighWaterMark,
  highWaterMarkFrom,
  isBytes,
  nameFlags,
  setDefaultHighWaterMark,
  sideFlag,
  takeFirst,
};
