// From the bytes of a resource to its text.

const { decode } = native('folder');

const charsetOf = (type) => /charset\s*=\s*["']?([\w:.-]+)/i.exec(type)?.[1];

function concatenate(chunks) {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let used = 0;
  for (const chunk of chunks) {
    whole.set(chunk, used);
    used += chunk.length;
  }
  return whole;
}

/** The markup of a resource that is shown as a document. */
function htmlOf({ bytes, type }) {
  const declared = /<meta[^>]+charset[^>]+/i.exec(decode(bytes.subarray(0, 1024)))?.[0];
  const text = decode(bytes, charsetOf(declared ?? type));
  return type.startsWith('text/html') ? text : `<pre>\n${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}`;
}

const bytesOfBlob = (blob) => concatenate(require('runtime/blob').partsOf(blob));

module.exports = { bytesOfBlob, charsetOf, concatenate, decodeText: decode, htmlOf };
