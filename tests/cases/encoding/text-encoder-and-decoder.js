const attempt = require('../fixtures/attempt');

const encoder = new TextEncoder();
console.log(encoder.encode('é\ud800'), encoder.encodeInto('a🙂é', new Uint8Array(6)));
const withBom = Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xff);
console.log(
  JSON.stringify([
    new TextDecoder().decode(withBom),
    new TextDecoder('utf8', { ignoreBOM: true }).decode(withBom.buffer).length,
  ]),
);
const streaming = new TextDecoder();
console.log(
  [...encoder.encode('€')].map((byte) => streaming.decode(Uint8Array.of(byte), { stream: true })),
  streaming.decode(),
);
for (const [label, bytes] of [
  ['latin1', [0x80]],
  ['utf-16be', [0, 0x61]],
  [' Shift_JIS', [0x93, 0xfa]],
  ['koi8-r', [0xc1]],
]) {
  const decoder = new TextDecoder(label);
  console.log(decoder.encoding, decoder.decode(Uint8Array.from(bytes)));
}
console.log(attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(withBom)));
console.log(attempt(() => new TextDecoder('nope')));
