// node:fs. Each operation is defined once, in the files listed below, and gets its callback and sync forms here.

const { exportLazily } = require('runtime/interface');
const { toSeconds } = require('node/fs/arguments');
const { callbackForm, syncForm } = require('node/fs/forms');
const operations = require('node/fs/operations');
const { Stats } = require('node/fs/stats');

const promisifyCustom = Symbol.for('nodejs.util.promisify.custom');

const fs = { lchmod: undefined, lchmodSync: undefined };
module.exports = fs;

for (const name in operations) {
  fs[name] = callbackForm(name, operations[name]);
  fs[`${name}Sync`] = syncForm(`${name}Sync`, operations[name]);
}

const { realpathNative } = require('node/fs/entries').internal;
fs.realpath.native = callbackForm('native', realpathNative);
fs.realpathSync.native = syncForm('native', realpathNative);

const closeAndCall = fs.close;
fs.close = function close(fd, callback = rethrow) {
  closeAndCall(fd, callback);
};

function rethrow(error) {
  if (error) throw error;
}

for (const [name, countKey, dataKey] of [
  ['read', 'bytesRead', 'buffer'],
  ['readv', 'bytesRead', 'buffers'],
  ['write', 'bytesWritten', 'buffer'],
  ['writev', 'bytesWritten', 'buffer'],
]) {
  const transfer = fs[name];
  const promisified = (...args) =>
    new Promise((resolve, reject) => {
      transfer(...args, (error, count, data) =>
        error ? reject(error) : resolve({ [countKey]: count, [dataKey]: data }),
      );
    });
  Object.defineProperty(transfer, promisifyCustom, { value: promisified, configurable: true });
}

Object.assign(fs, {
  exists(path, callback) {
    require('runtime/validate').validateFunction(callback, 'cb');
    try {
      fs.access(path, (error) => callback(!error));
    } catch {
      callback(false);
    }
  },
  existsSync: require('node/fs/metadata').internal.exists,
  // Not arrow functions, because programs call them with `new`.
  createReadStream: function createReadStream(path, options) {
    return new (require('node/fs/streams').ReadStream)(path, options);
  },
  createWriteStream: function createWriteStream(path, options) {
    return new (require('node/fs/streams').WriteStream)(path, options);
  },
  mkdtempDisposableSync: (prefix, options) =>
    require('node/fs/entries').internal.mkdtempDisposable(undefined, prefix, options),
  openAsBlob: (path, options) => Promise.resolve(require('node/fs/blob')(path, options)),
  openAsBlobSync: (path, options) => require('node/fs/blob')(path, options),
  watch: (path, options, listener) => require('node/fs/watch').watch(path, options, listener),
  watchFile: (path, options, listener) => require('node/fs/watch_file').watchFile(path, options, listener),
  unwatchFile: (path, listener) => require('node/fs/watch_file').unwatchFile(path, listener),
  Stats,

  _toUnixTimestamp: toSeconds,
});

Object.defineProperty(fs.exists, promisifyCustom, {
  value: function exists(path) {
    return new Promise((resolve) => fs.exists(path, resolve));
  },
});
Object.defineProperty(fs, 'constants', { value: require('node/fs/constants'), enumerable: true });
Object.defineProperty(fs, 'promises', { get: () => require('node/fs/promises'), enumerable: true, configurable: true });
exportLazily(fs, {
  'node/fs/dirent': ['Dirent'],
  'node/fs/utf8_stream': ['Utf8Stream'],
  'node/fs/dir': ['Dir'],
  'node/fs/streams': ['ReadStream', 'WriteStream', 'FileReadStream', 'FileWriteStream'],
});
