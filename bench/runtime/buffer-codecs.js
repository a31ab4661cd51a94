// Converts short and long text to and from UTF-8, base64 and hex.
'use strict';
const N = Math.max(1, Math.round(200000 * Number(process.argv[2] || 1)));
const texts = [
  'id=42',
  'The quick brown fox jumps over the lazy dog',
  'naïve café — 日本語 🙂',
  'plain text '.repeat(100),
  'grüße 世界 🙂 '.repeat(40),
];
let bytes = 0,
  hash = 0,
  same = 0;
for (let i = 0; i < N; i++) {
  const text = texts[i % texts.length] + i;
  const base64 = Buffer.from(text, 'utf8').toString('base64');
  const hex = Buffer.from(base64, 'base64').toString('hex');
  if (Buffer.from(hex, 'hex').toString('utf8') === text) same++;
  bytes += Buffer.byteLength(text);
  hash = (Math.imul(hash, 31) + base64.charCodeAt(i % base64.length) + hex.charCodeAt(i % hex.length)) | 0;
}
console.log('buffer-codecs', same, bytes, hash >>> 0);
