// From the bytes of a resource to its text.

const { decode } = native('folder');

const charsetOf = (type) => /charset\s*=\s*["']?([\w:.-]+)/i.exec(type)?.[1];

const concatenate = (chunks) => require('runtime/fetch/body').concatenate(chunks);

/** The markup of a resource that is shown as a document. */
function htmlOf({ bytes, type }) {
  const declared = /<meta[^>]+charset[^>]+/i.exec(decode(bytes.subarray(0, 1024)))?.[0];
  const text = decode(bytes, charsetOf(declared ?? type));
  return type.startsWith('text/html') ? text : `<pre>\n${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`;
}

const bytesOfBlob = (blob) => concatenate(require('runtime/blob').partsOf(blob));

module.exports = { bytesOfBlob, charsetOf, concatenate, decodeText: decode, htmlOf };
