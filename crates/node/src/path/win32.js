// node:path/win32. A Windows path is a device and a root followed by segments that obey the POSIX rules.

const posix = require('node/path/posix');
const { validateString } = require('runtime/validate');

const SHARE = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const DRIVE = /^[a-z]:/i;
const RESERVED_DEVICE = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):/i;
const NAMESPACED_RESERVED_DEVICE = /^[\\/]{2}[.?][\\/]((?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):)/i;

const isSeparator = (character) => character === '\\' || character === '/';
const toSlashes = (path) => path.replaceAll('\\', '/');
const toBackslashes = (path) => path.replaceAll('/', '\\');

/** Splits off the drive, `\\server\share` or `\\?` namespace. `rest` is what follows it. */
function splitDevice(path) {
  const share = SHARE.exec(path);
  if (share !== null) {
    const isNamespace = share[1] === '.' || share[1] === '?';
    const device = isNamespace ? `\\\\${share[1]}` : `\\\\${share[1]}\\${share[2]}`;
    return { device, rooted: true, rest: path.slice(isNamespace ? 4 : share[0].length) };
  }
  const device = DRIVE.test(path) ? path.slice(0, 2) : '';
  return { device, rooted: isSeparator(path[device.length]), rest: path.slice(device.length) };
}

/** The root as it was written, with one separator after it if there is one. */
function rootOf(path) {
  const { length } = (SHARE.exec(path) ?? DRIVE.exec(path))?.[0] ?? '';
  return path.slice(0, isSeparator(path[length]) ? length + 1 : length);
}

/** Normal segments with no separator at either end; empty if none is left. */
function collapse(rest, rooted) {
  const normal = posix.normalize((rooted ? '/' : './') + toSlashes(rest)).replace(/^\/|\/$/g, '');
  return normal === '.' ? '' : toBackslashes(normal);
}

function normalize(path) {
  validateString(path, 'path');
  let { device, rooted, rest } = splitDevice(path);
  const namespaced = NAMESPACED_RESERVED_DEVICE.exec(path);
  const reserved = RESERVED_DEVICE.exec(path);
  if (namespaced !== null) {
    device = `\\\\?\\${namespaced[1]}`;
    rest = path.slice(namespaced[0].length);
  } else if (reserved !== null) {
    device = reserved[0];
    rest = path.slice(device.length);
  }
  let tail = collapse(rest, rooted) || (rooted ? '' : '.');
  if (tail !== '' && isSeparator(path.at(-1))) tail += '\\';
  if (rooted) return `${device}\\${tail}`;
  // A relative path must not come out looking like a drive or a device.
  const looksLikeDevice = device === '' && path.includes(':') && (DRIVE.test(tail) || /:([\\/]|$)/.test(path));
  return `${looksLikeDevice || reserved !== null ? '.\\' : ''}${device}${tail}`;
}

function currentDirectoryOf(device) {
  if (device === '') return process.cwd();
  const directory = process.env[`=${device}`] || process.cwd();
  const isOnOtherDrive = directory[2] === '\\' && directory.slice(0, 2).toLowerCase() !== device.toLowerCase();
  return isOnOtherDrive ? `${device}\\` : directory;
}

function resolve(...paths) {
  let device = '';
  let rooted = false;
  let rest = '';
  for (let i = paths.length - 1; i >= -1 && !(rooted && device !== ''); i--) {
    const path = i >= 0 ? paths[i] : currentDirectoryOf(device);
    validateString(path, `paths[${i}]`);
    const part = splitDevice(path);
    device ||= part.device;
    if (rooted || (part.device !== '' && part.device.toLowerCase() !== device.toLowerCase())) continue;
    rest = `${part.rest}\\${rest}`;
    rooted = part.rooted;
  }
  return `${device}${rooted ? '\\' : ''}${collapse(rest, rooted)}` || '.';
}

function isAbsolute(path) {
  validateString(path, 'path');
  return splitDevice(path).rooted;
}

function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const parts = paths.filter(Boolean);
  let joined = parts.join('\\');
  // Only a first part that names a server makes a network path.
  if (!/^[\\/]{2}[^\\/]/.test(parts[0] ?? '')) joined = joined.replace(/^[\\/]{2,}/, '\\');
  if (joined.split('\\').some((segment) => RESERVED_DEVICE.test(segment))) return toBackslashes(joined);
  return normalize(joined);
}

function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const resolvedTarget = resolve(to);
  const resolvedSource = resolve(from);
  const source = resolvedSource.split('\\').filter(Boolean);
  const target = resolvedTarget.split('\\').filter(Boolean);
  let shared = 0;
  while (shared < source.length && source[shared].toLowerCase() === target[shared]?.toLowerCase()) shared++;
  if (
    shared === 0 &&
    ((source.length > 0 && target.length > 0) || DRIVE.test(resolvedSource) || DRIVE.test(resolvedTarget))
  )
    return resolvedTarget;
  return [...source.slice(shared).fill('..'), ...target.slice(shared)].join('\\');
}

function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const resolved = resolve(path);
  if (resolved.length <= 2) return path;
  if (/^\\\\[^?.]/.test(resolved)) return `\\\\?\\UNC\\${resolved.slice(2)}`;
  return /^[a-z]:\\/i.test(resolved) ? `\\\\?\\${resolved}` : resolved;
}

function parse(path) {
  validateString(path, 'path');
  const root = rootOf(path);
  const rest = toSlashes(path.slice(root.length));
  const { base, ext, name } = posix.parse(rest);
  const start = base === '' ? 0 : rest.lastIndexOf(base);
  return { root, dir: start === 0 ? root : path.slice(0, root.length + start - 1), base, ext, name };
}

function withoutDrive(path) {
  validateString(path, 'path');
  return toSlashes(path.replace(DRIVE, ''));
}

function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  const rest = withoutDrive(path);
  if (suffix === path) return '';
  return posix.basename(rest, suffix === rest ? undefined : suffix);
}

module.exports = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname: (path) => parse(path).dir || '.',
  basename,
  extname: (path) => posix.extname(withoutDrive(path)),
  format: (pathObject) => require('node/path/format')(pathObject, '\\'),
  parse,
  matchesGlob: (path, pattern) => require('node/path/glob').matchesGlob(path, pattern, true),
  sep: '\\',
  delimiter: ';',
  win32: null,
  posix,
  _makeLong: toNamespacedPath,
};
module.exports.win32 = module.exports;
