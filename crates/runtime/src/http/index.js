// Reads HTTP/1.1 messages from the bytes of a connection. parser.rs does the framing; this makes the strings.

const binding = native('http');
const { advance, listFields } = binding;

// The layout of the report, and the values in it, are those of mod.rs.
const EVENT = 0;
const POSITION = 1;
const START = 2;
const END = 3;
const CODE = 4;
const VERSION = 5;
const FLAGS = 6;
const FIELD_COUNT = 7;

const NEED_MORE = 0;
const HEAD = 1;
const BODY = 2;
const MESSAGE_END = 3;

const KEEPS_ALIVE = 1;
const IS_UPGRADE = 2;
const HAS_HOST = 4;
const HAS_EXPECT = 8;

const LENIENCIES = ['strict', 'relaxed', 'insecure'];
const DEFAULT_MAX_HEAD_SIZE = 16 * 1024;

/** A property key is interned, which makes comparing it and looking it up cheap. */
const intern = (text) => Object.keys({ [text]: 0 })[0];

const METHODS = binding.methodNames();
const COMMON_FIELDS = binding.commonFieldNames().flatMap((name) => [name, intern(name.toLowerCase())]);

const asLimit = (value) => Math.min(Math.floor(value), 2 ** 28);

const report = new Int32Array(8);
let fieldBounds = new Int32Array(256);

const unfold = (value) => value.replace(/\r?\n/g, '');

/** Names and values in turn. */
function readFields({ parser, allowsFolding }, text) {
  const count = report[FIELD_COUNT];
  if (count * 4 > fieldBounds.length) fieldBounds = new Int32Array(count * 4);
  const bounds = fieldBounds;
  listFields(parser, bounds);
  const fields = [];
  for (let at = 0; at < count * 4; at += 4) {
    const nameStart = bounds[at];
    fields.push(nameStart < 0 ? COMMON_FIELDS[~nameStart] : text.slice(nameStart, bounds[at + 1]));
    fields.push(text.slice(bounds[at + 2], bounds[at + 3]));
  }
  return allowsFolding ? fields.map(unfold) : fields;
}

function parseError(fault, message, bytesParsed) {
  return Object.assign(new Error(message), { bytesParsed, code: fault[0], reason: fault[1] });
}

/**
 * Tells `sink` of each message through `onHead(reader)`, `onBody(bytes, start, end)` and `onEnd(trailers)`, where
 * `trailers` is null or names and values in turn. The reader's properties describe the head until the next one.
 */
class MessageReader {
  constructor(
    sink,
    { readsRequests = false, maxSize = DEFAULT_MAX_HEAD_SIZE, maxFields = Infinity, leniency = 'strict' },
  ) {
    this.parser = binding.createParser(
      readsRequests,
      asLimit(maxSize),
      asLimit(maxFields),
      LENIENCIES.indexOf(leniency),
    );
    this.sink = sink;
    this.allowsFolding = leniency === 'insecure';
    this.isStopped = false;
    this.isInsideHead = false;
    /** A request's index in `METHODS`, or a response's status. */
    this.code = 0;
    /** A request's target or a response's reason phrase. */
    this.text = '';
    /** 11 for HTTP/1.1. */
    this.version = 0;
    this.flags = 0;
    /** Names and values in turn. */
    this.fields = null;
  }

  get method() {
    return METHODS[this.code];
  }

  get keepsAlive() {
    return (this.flags & KEEPS_ALIVE) !== 0;
  }

  get isUpgrade() {
    return (this.flags & IS_UPGRADE) !== 0;
  }

  get hasHost() {
    return (this.flags & HAS_HOST) !== 0;
  }

  get hasExpect() {
    return (this.flags & HAS_EXPECT) !== 0;
  }

  /** Reads `bytes` from `start` to `length`. Returns how far it got, which is all the way unless stopped, or an error. */
  read(bytes, length, start = 0) {
    const { parser, sink } = this;
    let position = start;
    this.isStopped = false;
    this.isInsideHead = false;
    while (!this.isStopped) {
      const text = advance(parser, bytes, position, length, report);
      position = report[POSITION];
      switch (report[EVENT]) {
        case NEED_MORE:
          this.isInsideHead = report[FLAGS] !== 0;
          return position;
        case HEAD:
          this.code = report[CODE];
          this.text = text.slice(report[START], report[END]);
          this.version = report[VERSION];
          this.flags = report[FLAGS];
          this.fields = readFields(this, text);
          sink.onHead(this);
          break;
        case BODY:
          sink.onBody(bytes, report[START], position);
          break;
        case MESSAGE_END:
          sink.onEnd(report[FIELD_COUNT] === 0 ? null : readFields(this, text));
          // The usual read holds exactly one message.
          if (position === length) return position;
          break;
        default: {
          const fault = binding.faultOf(parser);
          return parseError(fault, `Parse Error: ${fault[1]}`, position);
        }
      }
    }
    return position;
  }

  /** From `onHead`: this message has no body, whatever its fields say. */
  skipBody() {
    binding.skipBody(this.parser);
  }

  /** From a method of the sink: `read` returns when that does. */
  stop() {
    this.isStopped = true;
  }

  /** The peer has no more to send. Returns an error if that cuts a message short. */
  finish() {
    if (binding.finish(this.parser)) this.sink.onEnd(null);
    const fault = binding.faultOf(this.parser);
    return fault?.[0] === 'HPE_INVALID_EOF_STATE' ? parseError(fault, 'Parse Error', 0) : undefined;
  }
}

module.exports = { DEFAULT_MAX_HEAD_SIZE, intern, MessageReader, METHODS };
