// fs.Dirent, and the reading of a native listing: names that each end in NUL, and a type byte for each.

const { decodeName, pathText } = require('node/fs/arguments');
const constants = require('node/fs/constants');

const kType = Symbol('type');
const SLASH = 0x2f;

class Dirent {
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[kType] = type;
  }
}

for (const [name, type] of Object.entries({
  isDirectory: constants.UV_DIRENT_DIR,
  isFile: constants.UV_DIRENT_FILE,
  isBlockDevice: constants.UV_DIRENT_BLOCK,
  isCharacterDevice: constants.UV_DIRENT_CHAR,
  isSymbolicLink: constants.UV_DIRENT_LINK,
  isFIFO: constants.UV_DIRENT_FIFO,
  isSocket: constants.UV_DIRENT_SOCKET,
})) {
  function isOfType() {
    return this[kType] === type;
  }
  Object.defineProperty(Dirent.prototype, name, { value: isOfType, writable: true, configurable: true });
}

/** The Dirent for a file whose Stats are known. */
function direntFromStats(name, stats, parentPath) {
  const tests = ['isFile', 'isDirectory', 'isSymbolicLink', 'isFIFO', 'isSocket', 'isCharacterDevice', 'isBlockDevice'];
  return new Dirent(name, tests.findIndex((test) => stats[test]()) + 1, parentPath);
}

const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';

function toNames(listing, encoding) {
  const bytes = listing[0];
  if (isUtf8(encoding)) return bytes.length === 0 ? [] : bytes.toString('utf8', 0, bytes.length - 1).split('\0');
  const names = [];
  for (let start = 0, end = bytes.indexOf(0); end !== -1; start = end + 1, end = bytes.indexOf(0, start)) {
    names.push(decodeName(bytes.subarray(start, end), encoding));
  }
  return names;
}

/** In a recursive listing a name is a path from `directory`. */
function toDirents(listing, directory, encoding) {
  const types = listing[1];
  const isText = isUtf8(encoding);
  let folder = '';
  let parentPath = directory;
  return toNames(listing, isText ? 'utf8' : 'buffer').map((path, index) => {
    const slash = path.lastIndexOf(isText ? '/' : SLASH);
    if (slash !== -1 && `${path.slice(0, slash)}` !== folder) {
      folder = `${path.slice(0, slash)}`;
      parentPath = require('node/path/posix').join(pathText(directory), folder);
    }
    const name = path.slice(slash + 1);
    return new Dirent(isText ? name : decodeName(name, encoding), types[index], parentPath);
  });
}

module.exports = { Dirent, direntFromStats, toDirents, toNames };
