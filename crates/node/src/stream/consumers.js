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

async function buffer(stream) {
  const chunks = await chunksOf(stream);
  const hasBlob = chunks.some((chunk) => chunk?.[Symbol.toStringTag] === 'Blob');
  return hasBlob ? Buffer.from(await (await blob(chunks)).arrayBuffer()) : Buffer.concat(chunks.map(bytesOf));
}

async function bytes(stream) {
  const whole = await buffer(stream);
  // A small Buffer lies in a shared pool, which the caller must not be given.
  return new Uint8Array(whole.length === whole.buffer.byteLength ? whole.buffer : whole);
}

async function arrayBuffer(stream) {
  return (await bytes(stream)).buffer;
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
