// node:path/posix. Module loading needs it at start-up, so it requires nothing until it must.

const SLASH = 0x2f;

// An empty, `.` or `..` segment. Most paths have none and are returned as they came.
const REDUNDANT_SEGMENT = /\/\/|(?:^|\/)\.\.?(?:\/|$)/;

function checkString(value, name) {
  if (typeof value !== 'string') require('runtime/validate').validateString(value, name);
}

const isRooted = (path) => path.length > 0 && path.charCodeAt(0) === SLASH;

/** The index just past the last character before `end` that is not a slash. */
function skipSlashesBack(path, end) {
  let index = end;
  while (index > 0 && path.charCodeAt(index - 1) === SLASH) index--;
  return index;
}

/** The index at which the segment that ends at `end` begins. */
const segmentStart = (path, end) => (end === 0 ? 0 : path.lastIndexOf('/', end - 1) + 1);

/** The normal form of `path`, without a trailing slash. */
function collapse(path) {
  if (REDUNDANT_SEGMENT.test(path)) return native('path').dropRedundantSegments(path);
  if (path.length <= 1) return path || '.';
  return path.charCodeAt(path.length - 1) === SLASH ? path.slice(0, -1) : path;
}

function normalize(path) {
  checkString(path, 'path');
  const collapsed = collapse(path);
  return collapsed !== '/' && path.endsWith('/') ? collapsed + '/' : collapsed;
}

function resolve() {
  let joined = '';
  for (let i = arguments.length - 1; i >= 0; i--) {
    const part = arguments[i];
    if (typeof part !== 'string') checkString(part, `paths[${i}]`);
    if (part === '') continue;
    joined = joined === '' ? part : part + '/' + joined;
    if (isRooted(part)) return collapse(joined);
  }
  const cwd = process.cwd();
  return collapse(joined === '' || cwd === '' ? cwd + joined : cwd + '/' + joined);
}

function join() {
  let joined = '';
  for (let i = 0; i < arguments.length; i++) {
    const part = arguments[i];
    checkString(part, 'path');
    if (part !== '') joined = joined === '' ? part : joined + '/' + part;
  }
  return normalize(joined);
}

function isAbsolute(path) {
  checkString(path, 'path');
  return isRooted(path);
}

const asFolder = (path) => (path === '/' ? path : path + '/');

function relative(from, to) {
  checkString(from, 'from');
  checkString(to, 'to');
  const source = asFolder(resolve(from));
  const target = asFolder(resolve(to));
  let shared = 0;
  for (let i = 0; i < source.length && i < target.length && source.charCodeAt(i) === target.charCodeAt(i); i++) {
    if (source.charCodeAt(i) === SLASH) shared = i + 1;
  }
  let up = '';
  for (let i = shared; i < source.length; i++) if (source.charCodeAt(i) === SLASH) up += '../';
  return (up + target.slice(shared)).slice(0, -1);
}

function dirname(path) {
  checkString(path, 'path');
  const start = segmentStart(path, skipSlashesBack(path, path.length));
  if (start <= 1) return isRooted(path) ? '/' : '.';
  return start === 2 && isRooted(path) ? '//' : path.slice(0, start - 1);
}

function basename(path, suffix) {
  if (suffix !== undefined) checkString(suffix, 'suffix');
  checkString(path, 'path');
  if (suffix === path) return '';
  const end = skipSlashesBack(path, path.length);
  const base = path.slice(segmentStart(path, end), end);
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

function parse(path) {
  const base = basename(path);
  const ext = extname(base);
  const root = isRooted(path) ? '/' : '';
  const start = segmentStart(path, skipSlashesBack(path, path.length));
  const dir = start > 1 ? path.slice(0, start - 1) : root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

module.exports = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath: (path) => path,
  dirname,
  basename,
  extname,
  format: (pathObject) => require('node/path/format')(pathObject, '/'),
  parse,
  matchesGlob: (path, pattern) => require('node/path/glob').matchesGlob(path, pattern, false),
  sep: '/',
  delimiter: ':',
  get win32() {
    return require('node/path/win32');
  },
  set win32(value) {
    Object.defineProperty(this, 'win32', { value, writable: true, enumerable: true, configurable: true });
  },
  posix: null,
  _makeLong: null,
};
module.exports.posix = module.exports;
module.exports._makeLong = module.exports.toNamespacedPath;
