// The URLs that need no network: the page's folder, `data:` and `blob:`.

const { bytesOfBlob } = require('browser/net/bytes');
const { isInFolder, readFile } = require('browser/net/folder');
const { HeaderList } = require('runtime/fetch/headers');

exports.isLocal = (href) => isInFolder(href) || !/^https?:/.test(href);

/** `{ status, statusText, headers, bytes }`. Throws for a network error. The folder answers every method alike. */
exports.answerAtOnce = (request) => {
  const { href, protocol } = request.url;
  if (protocol === 'file:') throw new Error('a page may not load local files');
  if (!isInFolder(href)) {
    const { status, statusText, headers, body } = require('runtime/fetch/schemes').fetchLocally(request);
    return { status, statusText, headers, bytes: protocol === 'blob:' ? bytesOfBlob(body.source) : body.source };
  }
  const file = readFile(href);
  const { bytes, type } = file ?? {
    bytes: require('runtime/encoding/utf8').utf8Bytes('not found'),
    type: 'text/plain',
  };
  const headers = HeaderList.of(['content-type', type, 'content-length', `${bytes.length}`]);
  const [status, statusText] = file === null ? [404, 'Not Found'] : [200, 'OK'];
  return { status, statusText, headers, bytes: request.method === 'HEAD' ? new Uint8Array(0) : bytes };
};
