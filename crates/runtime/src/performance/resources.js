// Resource timing: https://w3c.github.io/resource-timing/. HTTP clients report through `markResourceTiming`.

const { Event, fireEvent } = require('runtime/event');
const { defineInterface } = require('runtime/interface');
const { performance } = require('runtime/performance');
const { PerformanceEntry, createEntry, defineFields } = require('runtime/performance/entry');
const timeline = require('runtime/performance/timeline');

/** The specification's stand-in for the size of the headers, which it keeps secret. */
const HEADER_SIZE = 300;

let capacity = 250;
/** Entries that came when the buffer was full. */
let overflow = [];

class PerformanceResourceTiming extends PerformanceEntry {}

function fieldsFrom(timing, { initiatorType, cacheMode, body, responseStatus, deliveryType }) {
  const connection = timing.finalConnectionTimingInfo;
  const bodySizeSent = cacheMode === 'validated' ? 0 : timing.encodedBodySize;
  return {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    finalResponseHeadersStart: timing.finalNetworkResponseStartTime,
    firstInterimResponseStart: timing.firstInterimNetworkResponseStartTime ?? 0,
    responseStart: timing.firstInterimNetworkResponseStartTime || timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : bodySizeSent + HEADER_SIZE,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
    renderBlockingStatus: timing.renderBlocking === true ? 'blocking' : 'non-blocking',
    contentType: body?.contentType ?? '',
    contentEncoding: body?.contentEncoding ?? '',
  };
}

defineFields(PerformanceResourceTiming, Object.keys(fieldsFrom({}, {})));
defineInterface(PerformanceResourceTiming);

const room = () => Math.max(0, capacity - timeline.count('resource'));

/** Asks the program to make room for as long as that helps, and drops what is left. */
function settleOverflow() {
  while (overflow.length > 0) {
    const excess = overflow.length;
    if (room() === 0) fireEvent(performance, new Event('resourcetimingbufferfull'));
    for (const entry of overflow.splice(0, room())) timeline.store(entry);
    if (overflow.length >= excess) overflow = [];
  }
}

function markResourceTiming(timing, url, initiatorType, _global, cacheMode, body, responseStatus, deliveryType = '') {
  const { startTime, endTime } = timing;
  const entry = createEntry(PerformanceResourceTiming, {
    name: url,
    entryType: 'resource',
    startTime,
    duration: endTime - startTime,
    ...fieldsFrom(timing, { initiatorType, cacheMode, body, responseStatus, deliveryType }),
  });
  timeline.publish(entry);
  if (overflow.length === 0 && room() > 0) timeline.store(entry);
  else if (overflow.push(entry) === 1) require('runtime/platform').queueTask(settleOverflow);
  return entry;
}

function setCapacity(maxSize) {
  if (typeof maxSize === 'bigint' || typeof maxSize === 'symbol') {
    const message = `maxSize is a ${typeof maxSize === 'bigint' ? 'BigInt' : 'Symbol'} and cannot be converted to a number.`;
    throw require('runtime/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  capacity = maxSize >>> 0;
}

module.exports = { PerformanceResourceTiming, markResourceTiming, setCapacity };
