// From an `import` specifier to a URL, and from a URL to its format and text.

const natives = native('module');
const { codedError } = require('runtime/errors');
const { builtinName } = require('node/module/builtins');
const { formatOf, hooks } = require('node/module/commonjs');

/** Paths and URLs of these characters are the same text, so most need no URL parser. */
const PLAIN = /^[\w./@+-]*$/;
const SCRIPT_EXTENSION = /(\.[cm]?[jt]s|\/[^./]*)$/;

const fileUrlOf = (path) => (PLAIN.test(path) ? `file://${path}` : require('node/url/file').pathToFileURL(path).href);

function pathOf(url) {
  const isPlain = url.startsWith('file:///') && PLAIN.test(url.slice(7));
  return isPlain ? url.slice(7) : require('node/url/file').fileURLToPath(url);
}

function resolveFile(url, parentPath) {
  const end = url.search(/[?#]|$/);
  if (/%2f|%5c/i.test(url.slice(0, end))) {
    const message = `Invalid module "${url}" must not include encoded "/" or "\\" characters imported from ${parentPath}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const path = pathOf(url.slice(0, end));
  try {
    return fileUrlOf(natives.resolveImport(path, parentPath)) + url.slice(end);
  } catch (error) {
    throw Object.assign(error, { url });
  }
}

function defaultResolve(specifier, parentUrl) {
  const builtin = builtinName(specifier);
  if (builtin !== undefined) return `node:${builtin}`;
  const isFile = parentUrl.startsWith('file:');
  const parentPath = isFile ? pathOf(parentUrl) : parentUrl;
  const url = /^(\.{0,2}\/|\.{1,2}$|[a-z][a-z\d+.-]*:)/i.test(specifier)
    ? natives.joinUrl(specifier, parentUrl)
    : undefined;
  if (url !== undefined) return url.startsWith('file:') ? resolveFile(url, parentPath) : url;
  if (!isFile) {
    const message = `Failed to resolve module specifier "${specifier}" from "${parentUrl}": Invalid relative URL or base scheme is not hierarchical.`;
    throw codedError(TypeError, 'ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  const found = natives.resolveImport(specifier, parentPath);
  return found.startsWith('/') ? fileUrlOf(found) : defaultResolve(found, parentUrl);
}

function readDataUrl(url) {
  const [, type, isBase64, body] = /^data:([^;,]*)[^,]*?(;base64)?,([^#]*)/.exec(url) ?? [];
  const format = /^(text|application)\/javascript$/i.test(type) ? 'module' : type === 'application/json' && 'json';
  if (!format)
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);
  const text = native('url').percentDecode(body);
  return { format, source: isBase64 ? require('node/buffer').Buffer.from(text, 'base64').toString() : text };
}

function defaultLoad(url, knownFormat) {
  if (url.startsWith('node:')) {
    if (builtinName(url) === undefined) throw require('node/module/search').unknownBuiltin(url);
    return { format: 'builtin', source: null };
  }
  if (url.startsWith('data:')) return readDataUrl(url);
  if (!url.startsWith('file:')) {
    const message = `Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. Received protocol '${url.split(':')[0]}:'`;
    throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
  }
  const path = pathOf(url);
  if (!knownFormat && !SCRIPT_EXTENSION.test(path) && !path.endsWith('.json')) {
    const message = `Unknown file extension "${path.slice(path.lastIndexOf('.'))}" for ${path}`;
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
  }
  return {
    format: knownFormat ?? (path.endsWith('.json') ? 'json' : formatOf(path)),
    source: natives.readSource(path),
  };
}

/** `{ url, format }`, where only a hook gives a format. */
function resolveUrl(specifier, parentUrl, type) {
  if (hooks.resolve === undefined) return { url: defaultResolve(specifier, parentUrl), format: undefined };
  return require('node/module/hooks').resolveImport(specifier, parentUrl, type);
}

/** `{ format, source }`, with the format one of `builtin`, `json`, `commonjs` and `module`, and the source JavaScript. */
function readModule(url, knownFormat, type) {
  const { format, source } =
    hooks.load === undefined
      ? defaultLoad(url, knownFormat)
      : require('node/module/hooks').loadImport(url, knownFormat, type);
  return require('node/module/formats').toJavaScript(source, url, format ?? undefined);
}

module.exports = { defaultLoad, defaultResolve, fileUrlOf, pathOf, readModule, resolveUrl };
