// The URLs that fetch answers without a network: data: and blob: (https://fetch.spec.whatwg.org/#scheme-fetch).

const { atob } = require('runtime/encoding');
const { LATIN1 } = require('runtime/encoding/codecs');
const { utf8Bytes } = require('runtime/encoding/utf8');
const { Body, mimeTypeOf } = require('runtime/fetch/body');
const { HeaderList } = require('runtime/fetch/headers');
const { withoutFragment } = require('runtime/fetch/idl');
const { ResponseState } = require('runtime/fetch/response');

const { decode, encode } = native('encoding');

const fromBinary = (text) => new Uint8Array(encode(text, LATIN1));
const toBinary = (bytes) => decode(bytes, LATIN1, 0, bytes.length);

const percentDecode = (text) => fromBinary(toBinary(utf8Bytes(text)).replace(/%[\da-f]{2}/gi, unescape));
const base64Decode = (bytes) => fromBinary(atob(toBinary(bytes)));

/** https://fetch.spec.whatwg.org/#data-url-processor */
function fetchData({ url }) {
  const failure = 'failed to fetch the data URL';
  const text = withoutFragment(url.href).slice('data:'.length);
  const comma = text.indexOf(',');
  if (comma === -1) throw new Error(failure);
  const label = text.slice(0, comma).trim();
  const typeText = label.replace(/; *base64$/i, '');
  let bytes = percentDecode(text.slice(comma + 1));
  try {
    if (typeText !== label) bytes = base64Decode(bytes);
  } catch {
    throw new Error(failure);
  }
  const type =
    mimeTypeOf(typeText.startsWith(';') ? `text/plain${typeText}` : typeText) ?? 'text/plain;charset=US-ASCII';
  return new ResponseState(200, 'OK', HeaderList.of(['content-type', `${type}`]), new Body(bytes));
}

function blobResponse(status, statusText, blob, type, ...more) {
  const fields = ['content-length', `${blob.size}`, 'content-type', type, ...more];
  return new ResponseState(status, statusText, HeaderList.of(fields), new Body(blob));
}

function fetchBlob({ url, method, headers }) {
  const blob = require('runtime/blob').resolveObjectURL(url.href);
  if (method !== 'GET' || blob === undefined) throw new Error('invalid method');
  if (!headers.has('range')) return blobResponse(200, 'OK', blob, blob.type);
  const [, first = '', last = ''] = /^bytes\s*=\s*(\d*)\s*-\s*(\d*)$/.exec(headers.get('range')) ?? [];
  const start = first === '' ? Math.max(blob.size - last, 0) : Number(first);
  const end = first === '' || last === '' ? blob.size : Math.min(Number(last) + 1, blob.size);
  if (start >= end) throw new Error('the range is not within the blob');
  const range = `bytes ${start}-${end - 1}/${blob.size}`;
  return blobResponse(206, 'Partial Content', blob.slice(start, end), blob.type, 'content-range', range);
}

/** Returns the state of the response, or throws the cause of the failure. */
function fetchLocally(request) {
  const { protocol } = request.url;
  if (protocol === 'data:') return fetchData(request);
  if (protocol === 'blob:') return fetchBlob(request);
  throw protocol === 'file:'
    ? require('runtime/errors').notImplemented('Fetching a file: URL')
    : new Error('unknown scheme');
}

module.exports = { base64Decode, fetchLocally, percentDecode };
