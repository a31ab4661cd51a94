// Web interfaces that cannot be cloned. Their instances are ordinary objects, which the engine would copy as `{}`
// without asking. Only the message itself is checked, since a search would slow every message.

const { cloneError } = require('runtime/messaging/clone');

const STREAMS = 'runtime/streams';

/** The module of each, by tag. */
const HOMES = {
  __proto__: null,
  FormData: 'runtime/fetch',
  Headers: 'runtime/fetch',
  Request: 'runtime/fetch',
  Response: 'runtime/fetch',
  URL: 'runtime/url',
  URLSearchParams: 'runtime/url',
  ReadableStream: STREAMS,
  TransformStream: STREAMS,
  WritableStream: STREAMS,
};

exports.refuseInterface = (object, transfers) => {
  const tag = object[Symbol.toStringTag];
  const home = typeof tag === 'string' ? HOMES[tag] : undefined;
  if (home === undefined || !(object instanceof require(home)[tag])) return;
  if (home !== STREAMS) throw cloneError('Cannot clone object of unsupported type.');
  if (!transfers?.includes(object)) {
    throw cloneError('Object that needs transfer was found in message but not listed in transferList');
  }
};
