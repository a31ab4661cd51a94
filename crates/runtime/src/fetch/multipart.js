// Forms to and from bodies: multipart/form-data (RFC 7578, with the HTML standard's escapes) and URL encoding.

const { Blob, File } = require('runtime/blob');
const { LATIN1 } = require('runtime/encoding/codecs');
const { FormData } = require('runtime/fetch/form_data');

const { decode, decodeUtf8 } = native('encoding');

const withCrlf = (text) => text.replace(/\r\n?|\n/g, '\r\n');
const escapeName = (name) => name.replace(/["\r\n]/g, encodeURIComponent);
const unescapeName = (name) => name.replace(/%(22|0D|0A)/gi, decodeURIComponent);

/** Files are shared with the result, not read. */
function encodeForm(entries) {
  const boundary = `----formdata-${require('runtime/crypto').crypto.randomUUID()}`;
  const parts = [];
  for (const [name, value] of entries) {
    const opening = `--${boundary}\r\nContent-Disposition: form-data; name="${escapeName(withCrlf(name))}"`;
    if (typeof value === 'string') parts.push(`${opening}\r\n\r\n${withCrlf(value)}\r\n`);
    else {
      const type = value.type || 'application/octet-stream';
      parts.push(`${opening}; filename="${escapeName(value.name)}"\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n');
    }
  }
  parts.push(`--${boundary}--\r\n`);
  return { blob: new Blob(parts), type: `multipart/form-data; boundary=${boundary}` };
}

function malformed(reason) {
  return new TypeError('Failed to parse body as FormData.', { cause: new TypeError(reason) });
}

const PARAMETER = /;[ \t]*([^\s;=]+)[ \t]*=[ \t]*(?:"([^"]*)"|([^\s;]*))/g;

function parseDisposition(text = '') {
  const parameters = new Map();
  if (!/^form-data\b/i.test(text)) return parameters;
  for (const [, name, quoted, bare] of text.matchAll(PARAMETER)) parameters.set(name.toLowerCase(), quoted ?? bare);
  return parameters;
}

function fileNameOf(parameters) {
  const extended = /^utf-8'[^']*'(.*)/i.exec(parameters.get('filename*'));
  if (extended) return decodeUtf8(require('runtime/fetch/schemes').percentDecode(extended[1]), false, true);
  return parameters.has('filename') ? unescapeName(parameters.get('filename')) : undefined;
}

function addPart(form, head, bytes) {
  const fields = new Map();
  for (const line of head.split('\r\n')) {
    const colon = line.indexOf(':');
    if (colon === -1) throw malformed('a part has a header with no colon');
    fields.set(line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim());
  }
  const parameters = parseDisposition(fields.get('content-disposition'));
  if (!parameters.has('name')) throw malformed('a part has no name');
  const isBase64 = fields.get('content-transfer-encoding') === 'base64';
  const content = isBase64 ? require('runtime/fetch/schemes').base64Decode(bytes) : bytes;
  const fileName = fileNameOf(parameters);
  const type = fields.get('content-type') ?? 'text/plain';
  const value = fileName === undefined ? decodeUtf8(content, false, true) : new File([content], fileName, { type });
  form.append(unescapeName(parameters.get('name')), value);
}

function decodeMultipart(form, bytes, boundary) {
  if (!boundary) throw malformed('the content type has no boundary');
  // One character for each byte, so that the engine's string search finds the delimiters.
  const text = decode(bytes, LATIN1, 0, bytes.length);
  const delimiter = `\r\n--${boundary}`;
  // The first delimiter needs no line break before it.
  let at = text.startsWith(delimiter.slice(2)) ? -2 : text.indexOf(delimiter);
  while (at !== -1) {
    const start = at + delimiter.length;
    if (text.startsWith('--', start)) return;
    const headEnd = text.indexOf('\r\n\r\n', start);
    at = text.indexOf(delimiter, start);
    if (!text.startsWith('\r\n', start) || headEnd === -1 || at < headEnd + 2) break;
    addPart(form, decodeUtf8(bytes.subarray(start + 2, headEnd), false, true), bytes.subarray(headEnd + 4, at));
  }
  throw malformed('a boundary is missing');
}

/** `type` is a MIMEType or null. */
function decodeForm(bytes, type) {
  const form = new FormData();
  if (type?.essence === 'multipart/form-data') decodeMultipart(form, bytes, type.params.get('boundary'));
  else if (type?.essence === 'application/x-www-form-urlencoded') {
    const { URLSearchParams } = require('runtime/url');
    for (const [name, value] of new URLSearchParams(decodeUtf8(bytes, false, true))) form.append(name, value);
  } else
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  return form;
}

module.exports = { decodeForm, encodeForm };
