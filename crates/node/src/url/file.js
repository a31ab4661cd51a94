// Conversions between file URLs and paths. Module loading needs them, so the rest of node:url is kept apart.

const errors = () => require('runtime/errors');

/** Also true for the URL objects of other implementations, but not for those of `url.parse`. */
const isURL = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

function toFileURL(input) {
  if (typeof input !== 'string' && !isURL(input)) throw errors().invalidArgType('path', ['string', 'URL'], input);
  const url = typeof input === 'string' ? new (require('runtime/url').URL)(input) : input;
  if (url.protocol === 'file:') return url;
  throw errors().codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
}

function invalidPath(reason, input) {
  return Object.assign(errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${reason}`), {
    input,
  });
}

/** The path of `url`, still percent-encoded. */
function encodedPath(url, windows) {
  const { hostname, pathname } = url;
  if (!windows) {
    if (hostname === '') return pathname;
    const message = `File URL host must be "localhost" or empty on ${process.platform}`;
    throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
  }
  const path = pathname.replaceAll('/', '\\');
  if (hostname !== '') return `\\\\${native('url').domainToUnicode(hostname)}${path}`;
  if (!/^\\[a-z](:|%3a)/i.test(path)) throw invalidPath('must be absolute', url);
  return path.slice(1);
}

function fileURLToPath(input, options = undefined) {
  const url = toFileURL(input);
  const windows = options?.windows;
  if ((windows ? /%2f|%5c/i : /%2f/i).test(url.pathname)) {
    throw invalidPath(`must not include encoded ${windows ? '\\ or /' : '/'} characters`, url);
  }
  const path = encodedPath(url, windows);
  return path.includes('%') ? decodeURIComponent(path) : path;
}

function fileURLToPathBuffer(input, options = undefined) {
  return require('node/querystring').unescapeBuffer(encodedPath(toFileURL(input), options?.windows));
}

/** Escapes what the URL parser would drop or misread, and the few more characters that Node does. */
const escapePath = (path) =>
  path.replace(
    /[\0-\x20"#%?[\\\]^|~]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );

function shareToFileURL(path) {
  const { URL } = require('runtime/url');
  const share = path.slice(path.startsWith('\\\\?\\UNC\\') ? 8 : 2);
  const hostEnd = share.indexOf('\\');
  if (hostEnd <= 0)
    throw errors().invalidArgValue('path', path, hostEnd ? 'Missing UNC resource path' : 'Empty UNC servername');
  const host = share.slice(0, hostEnd);
  const rest = escapePath(share.slice(hostEnd).replaceAll('\\', '/'));
  return new URL(`file://${host === '?' ? '' : host}${rest}`);
}

function pathToFileURL(path, options = undefined) {
  if (typeof path !== 'string') throw errors().invalidArgType('path', 'string', path);
  const windows = options?.windows;
  let resolved =
    windows && path.startsWith('\\\\') ? path : require(windows ? 'node/path/win32' : 'node/path/posix').resolve(path);
  if (windows && resolved.startsWith('\\\\')) return shareToFileURL(resolved);
  if (windows) resolved = resolved.replaceAll('\\', '/').replace(/^\/?/, '/');
  const isDirectory = path.endsWith('/') || (windows && path.endsWith('\\'));
  return new (require('runtime/url').URL)(
    `file://${escapePath(resolved)}${isDirectory && !resolved.endsWith('/') ? '/' : ''}`,
  );
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileURL };
