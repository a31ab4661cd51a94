// fs.openAsBlob: a Blob whose bytes stay in the file until they are read.

const { blobOfParts } = require('runtime/blob');
const { validateObject, validateString } = require('runtime/validate');
const { toPath } = require('node/fs/arguments');
const { promised } = require('node/fs/forms');
const { fromLossless, toLossless } = require('node/fs/lossless');
const { close, fstat, open, read, stat } = require('node/fs/operations');
const { resolve } = require('node/path/posix');

/** A part of a Blob, as runtime/blob describes them. */
class FileRange {
  constructor(path, snapshot, start, length) {
    Object.assign(this, { path, snapshot, start, length });
  }

  subarray(start, end) {
    return new FileRange(this.path, this.snapshot, this.start + start, end - start);
  }

  async load() {
    const bytes = new Uint8Array(this.length);
    let fd;
    try {
      fd = await promised(open, this.path);
      const { size, mtimeMs } = await promised(fstat, fd);
      if (size !== this.snapshot.size || mtimeMs !== this.snapshot.mtimeMs) throw new Error('The file has changed');
      for (let used = 0, count; used < bytes.length; used += count) {
        count = await promised(read, fd, bytes, used, Math.min(bytes.length - used, 2 ** 30), this.start + used);
        if (count === 0) throw new Error('The file ended early');
      }
      return bytes;
    } catch (cause) {
      throw new (require('runtime/exception').DOMException)('The blob could not be read', {
        name: 'NotReadableError',
        cause,
      });
    } finally {
      if (fd !== undefined) await promised(close, fd);
    }
  }
}

module.exports = function openAsBlob(path, options = {}) {
  validateObject(options, 'options');
  const { type = '' } = options;
  validateString(type, 'options.type');
  const given = toPath(path);
  const snapshot = stat(undefined, given);
  const location = fromLossless(resolve(toLossless(given)));
  return blobOfParts([new FileRange(location, snapshot, 0, snapshot.size)], type);
};
