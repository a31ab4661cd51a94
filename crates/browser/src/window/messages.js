// `postMessage` between windows, and the dialogs that nobody is there to answer.

const { fireEvent } = require('browser/events/target');
const { SOURCE, queueTask, settings } = require('browser/loop');
const realm = require('browser/realm');
const { domError } = require('browser/realm/idl');
const { structuredClone, transferListOf, transferablePorts } = require('runtime/messaging/clone');
const { createMessageEvent } = require('runtime/messaging/event');

function isForUs(targetOrigin) {
  if (targetOrigin === '*' || targetOrigin === '/') return true;
  const url = require('runtime/url').URL.parse(targetOrigin);
  if (url === null)
    throw domError('SyntaxError', `Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`);
  return url.origin === settings.origin;
}

function receive(source, message, options, transfer) {
  const hasOptions = options === undefined || typeof options === 'object';
  const isDelivered = isForUs(`${hasOptions ? (options?.targetOrigin ?? '/') : options}`);
  const transfers = transferListOf(hasOptions ? options?.transfer : transfer) ?? [];
  const [data, ports] = structuredClone([message, transfers.filter((item) => transferablePorts.has(item))], {
    transfer: transfers,
  });
  const deliver = () =>
    realm.isActive &&
    fireEvent(realm.global, createMessageEvent('message', data, ports, { origin: settings.origin, source }));
  if (isDelivered) queueTask(SOURCE.postedMessage, deliver);
}

/** Shows the text on standard error, and answers as if the dialog had been dismissed. */
function dismissing(name, answer) {
  return (text = '') => {
    require('browser/realm/errors').printProblem(`[${name}] ${text}`);
    return answer;
  };
}

module.exports = {
  alert: dismissing('alert', undefined),
  confirm: dismissing('confirm', false),
  postMessage: native('realm').postMessage,
  prompt: dismissing('prompt', null),
  receive,
};
