// node:stream/consumers: everything that a stream or an async iterable yields, as one value.

const { Buffer } = require('node/buffer');

async function chunksOf(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

/** Converts as a Blob does, so that all the binary consumers agree. */
function bytesOf(chunk) {
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : Buffer.from(`${chunk}`);
}

async function blob(stream) {
  const { Blob } = require('runtime/blob');
  return new Blob(await chunksOf(stream));
}

async function bytes(stream) {
  const chunks = await chunksOf(stream);
  if (chunks.some((chunk) => chunk?.[Symbol.toStringTag] === 'Blob')) return (await blob(chunks)).bytes();
  const pieces = chunks.map(bytesOf);
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}

async function arrayBuffer(stream) {
  return (await bytes(stream)).buffer;
}

async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

async function text(stream) {
  const { TextDecoder } = require('runtime/encoding');
  const decoder = new TextDecoder();
  let whole = '';
  for await (const chunk of stream)
    whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

async function json(stream) {
  return JSON.parse(await text(stream));
}

module.exports = { arrayBuffer, blob, buffer, bytes, json, text };
