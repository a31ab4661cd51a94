// `_http_common`, for the HTTPParser with which mocking packages such as nock read what a client writes.

const { maxHeaderSize } = require('node/http/options');
const { keepBytes } = require('node/http/transport');
const { MessageReader, METHODS } = require('runtime/http');
const { isFieldValue, isToken } = require('runtime/http/syntax');

/** What a `kOnHeadersComplete` callback may return. */
const SKIP_BODY = 1;
const UPGRADE = 2;

/** Callbacks are stored on the parser under the numbers below. */
class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;
  static kOnExecute = 5;
  static kOnTimeout = 6;

  #reader = null;

  initialize(type, _resource, maxSize) {
    const readsRequests = type === HTTPParser.REQUEST;
    let isUpgrade = false;
    const sink = {
      onHead: (reader) => {
        const { version, fields, code, text } = reader;
        const line = readsRequests ? [code, text, undefined, undefined] : [undefined, undefined, code, text];
        const head = [Math.floor(version / 10), version % 10, fields, ...line, reader.isUpgrade, reader.keepsAlive];
        this[HTTPParser.kOnMessageBegin]?.();
        const verdict = this[HTTPParser.kOnHeadersComplete]?.(...head);
        isUpgrade = reader.isUpgrade || verdict === UPGRADE;
        if (verdict === SKIP_BODY || verdict === UPGRADE) reader.skipBody();
      },
      onBody: (bytes, start, end) => this[HTTPParser.kOnBody]?.(keepBytes(bytes, start, end)),
      onEnd: (trailers) => {
        if (trailers !== null) this[HTTPParser.kOnHeaders]?.(trailers, '');
        if (isUpgrade) this.#reader?.stop();
        this[HTTPParser.kOnMessageComplete]?.();
      },
    };
    this.#reader = new MessageReader(sink, { readsRequests, maxSize: maxSize || maxHeaderSize });
  }

  /** Returns how many bytes were used, or an error. */
  execute(bytes, offset = 0, length = bytes.length - offset) {
    return this.#reader.read(bytes.subarray(offset), length);
  }

  finish() {
    return this.#reader?.finish();
  }

  /** The collector frees a parser, so only the work in hand has to stop. */
  free() {
    this.#reader?.stop();
  }

  remove() {
    this.free();
  }

  close() {
    this.free();
  }
}

module.exports = {
  _checkInvalidHeaderChar: (value) => !isFieldValue(value, false),
  _checkIsHttpToken: isToken,
  CRLF: '\r\n',
  HTTPParser,
  methods: METHODS.slice(),
};
