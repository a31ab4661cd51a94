// fs.Stats and its bigint twin, built from the fields that the natives give in the order of `Stat::fields`.

const { Existing } = require('runtime/interface');
const { S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG, S_IFSOCK } = require('node/fs/constants');

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const COUNTS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];

/** The file types, by the name of the method that tests for each. */
const FILE_TYPES = {
  isDirectory: S_IFDIR,
  isFile: S_IFREG,
  isBlockDevice: S_IFBLK,
  isCharacterDevice: S_IFCHR,
  isSymbolicLink: S_IFLNK,
  isFIFO: S_IFIFO,
  isSocket: S_IFSOCK,
};

/** Keeps the exact times beside a Stats, which shows them only as fractional milliseconds. */
class ExactTimes extends Existing {
  #fields;

  constructor(stats, fields) {
    super(stats);
    this.#fields = fields;
  }

  static nanoseconds(stats, index) {
    if (!(#fields in stats)) return stats[`${TIMES[index]}Ns`] ?? BigInt(Math.round(stats[`${TIMES[index]}Ms`] * 1e6));
    return nanosecondsOf(stats.#fields, index);
  }
}

const nanosecondsOf = (fields, index) =>
  BigInt(fields[10 + 2 * index]) * 1_000_000_000n + BigInt(fields[11 + 2 * index]);

function Stats(dev, mode, nlink, uid, gid, rdev, blksize, ino, size, blocks, atimeMs, mtimeMs, ctimeMs, birthtimeMs) {
  this.dev = dev;
  this.mode = mode;
  this.nlink = nlink;
  this.uid = uid;
  this.gid = gid;
  this.rdev = rdev;
  this.blksize = blksize;
  this.ino = ino;
  this.size = size;
  this.blocks = blocks;
  this.atimeMs = atimeMs;
  this.mtimeMs = mtimeMs;
  this.ctimeMs = ctimeMs;
  this.birthtimeMs = birthtimeMs;
}

function BigIntStats(fields) {
  for (const [index, name] of COUNTS.entries()) this[name] = BigInt.asUintN(64, fields[index]);
  for (const [index, name] of TIMES.entries()) this[`${name}Ms`] = nanosecondsOf(fields, index) / 1_000_000n;
  for (const [index, name] of TIMES.entries()) this[`${name}Ns`] = nanosecondsOf(fields, index);
}

const typeTests = {};
for (const name in FILE_TYPES) {
  const type = FILE_TYPES[name];
  typeTests[name] = function () {
    const { mode } = this;
    return ((typeof mode === 'number' ? mode : Number(mode)) & S_IFMT) === type;
  };
}

function defineOnFirstUse(prototype, name, compute) {
  function set(value) {
    Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }
  function get() {
    const value = compute(this);
    set.call(this, value);
    return value;
  }
  Object.defineProperty(prototype, name, { get, set, enumerable: true, configurable: true });
}

for (const { prototype } of [Stats, BigIntStats]) {
  Object.setPrototypeOf(prototype, typeTests);
  TIMES.forEach((name, index) => {
    defineOnFirstUse(prototype, name, (stats) => new Date(Math.round(Number(stats[`${name}Ms`]))));
    defineOnFirstUse(
      prototype,
      `${name}Instant`,
      (stats) => new Temporal.Instant(ExactTimes.nanoseconds(stats, index)),
    );
  });
}

/** `f` is an array of numbers, or for bigint stats the memory of 64-bit integers. */
function toStats(f) {
  if (!Array.isArray(f)) return f ? new BigIntStats(new BigInt64Array(f)) : undefined;
  // biome-ignore format: the counts, then the times
  const stats = new Stats(
    f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7], f[8], f[9],
    f[10] * 1e3 + f[11] / 1e6, f[12] * 1e3 + f[13] / 1e6, f[14] * 1e3 + f[15] / 1e6, f[16] * 1e3 + f[17] / 1e6,
  );
  return new ExactTimes(stats, f);
}

/** What watchFile reports for a file that is not there. */
const emptyStats = (bigint) => toStats(bigint ? new ArrayBuffer(18 * 8) : new Array(18).fill(0));

class StatFs {
  constructor(raw) {
    const fields = Array.isArray(raw) ? raw : new BigUint64Array(raw);
    ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'].forEach((name, index) => {
      this[name] = fields[index];
    });
  }
}

module.exports = { StatFs, Stats, emptyStats, toStats };
