// node:fs/promises: the promise form of each operation that takes a path.

const { toOptions } = require('node/fs/arguments');
const { mkdtempDisposable, realpathNative } = require('node/fs/entries').internal;
const { converted, promised, promiseForm } = require('node/fs/forms');
const operations = require('node/fs/operations');

const handles = () => require('node/fs/handle');

// biome-ignore format: a plain list
const SHARED = [
  'access', 'chmod', 'chown', 'copyFile', 'cp', 'lchown', 'link', 'lstat', 'lutimes', 'mkdir', 'mkdtemp', 'opendir',
  'readdir', 'readlink', 'rename', 'rm', 'rmdir', 'stat', 'statfs', 'symlink', 'truncate', 'unlink', 'utimes',
];
for (const name of SHARED) exports[name] = promiseForm(name, operations[name]);

const isHandle = (file) => typeof file === 'object' && file !== null && file instanceof handles().FileHandle;

/** The promise forms take a FileHandle where the others take a descriptor. */
function refuseDescriptor(operation) {
  return (done, file, a, b) => {
    if (typeof file === 'number')
      throw require('runtime/errors').invalidArgType('path', ['string', 'Buffer', 'URL'], file);
    operation(done, file, a, b);
  };
}

const readByPath = refuseDescriptor(operations.readFile);

function storing(name, flag) {
  const storeByPath = refuseDescriptor(operations[name]);
  return (file, data, options) => {
    if (isHandle(file)) return file.writeFile(data, options);
    if (typeof data === 'string' || !handles().isChunkSource(data)) return promised(storeByPath, file, data, options);
    return storeChunks(file, data, options, flag);
  };
}

async function storeChunks(path, chunks, given, defaultFlag) {
  const options = toOptions(given);
  require('node/fs/forms').throwIfAborted(options.signal);
  const handle = await exports.open(path, options.flag || defaultFlag, options.mode);
  try {
    await handle.writeFile(chunks, options);
  } finally {
    await handle.close();
  }
}

Object.assign(exports, {
  open: promiseForm('open', (done, path, flags, mode) =>
    converted(
      done,
      (next) => operations.open(next, path, flags, mode),
      (fd) => new (handles().FileHandle)(fd),
    ),
  ),
  mkstemp: promiseForm('mkstemp', (done, prefix, options) =>
    converted(
      done,
      (next) => operations.mkstemp(next, prefix, options),
      ({ path, fd }) => ({ __proto__: null, path, handle: new (handles().FileHandle)(fd) }),
    ),
  ),
  readFile: (file, options) => (isHandle(file) ? file.readFile(options) : promised(readByPath, file, options)),
  writeFile: storing('writeFile', 'w'),
  appendFile: storing('appendFile', 'a'),
  realpath: promiseForm('realpath', realpathNative),
  mkdtempDisposable: promiseForm('mkdtempDisposable', mkdtempDisposable),
  async lchmod() {
    throw require('runtime/errors').codedError(
      Error,
      'ERR_METHOD_NOT_IMPLEMENTED',
      'The lchmod() method is not implemented',
    );
  },
  glob: (pattern, options) => require('node/fs/glob').iterateGlob(pattern, options),
  watch: (path, options) => require('node/fs/watch').iterateChanges(path, options),
  constants: require('node/fs/constants'),
});
