// Application protocol names (RFC 7301), held as strings with a byte for each character.

const { codedError } = require('runtime/errors');
const { Buffer } = require('node/buffer');
const { asBuffer } = require('node/buffer/create');

const LONGEST_NAME = 255;

function checkedName(protocol, index) {
  const name = Buffer.from(protocol).toString('latin1');
  if (name.length <= LONGEST_NAME) return name;
  const problem = `The byte length of the protocol at index ${index} exceeds the maximum length.`;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `${problem} It must be <= ${LONGEST_NAME}. Received ${name.length}`);
}

/** `protocols` is an array of names, or bytes in which each name follows its length. */
function protocolNames(protocols) {
  if (Array.isArray(protocols)) return protocols.map(checkedName);
  if (!ArrayBuffer.isView(protocols)) return [];
  const wire = asBuffer(protocols);
  const names = [];
  for (let at = 0; at < wire.length; at += 1 + wire[at]) names.push(wire.toString('latin1', at + 1, at + 1 + wire[at]));
  return names;
}

/** Sets `target.ALPNProtocols` to the form with lengths. */
function convertALPNProtocols(protocols, target) {
  if (!Array.isArray(protocols) && !ArrayBuffer.isView(protocols)) return;
  const entries = protocolNames(protocols).map((name) => String.fromCharCode(name.length) + name);
  target.ALPNProtocols = Buffer.from(entries.join(''), 'latin1');
}

function refuseConflict({ ALPNCallback, ALPNProtocols }) {
  if (!ALPNCallback || !ALPNProtocols) return;
  const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
  throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
}

module.exports = { convertALPNProtocols, protocolNames, refuseConflict };
