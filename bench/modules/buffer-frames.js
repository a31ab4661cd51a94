// Builds, joins, searches and reads binary frames, as a database driver does.
const { scaled } = require('../support');
const decoder = new TextDecoder();
const encoder = new TextEncoder();
let sum = 0;
for (let i = scaled(400000); i > 0; i--) {
  const head = Buffer.allocUnsafe(8);
  head.writeUInt32BE(i, 0);
  head.writeInt32LE(-i, 4);
  const frame = Buffer.concat([head, Buffer.from(`key${i}=value\r\n`), Buffer.alloc(4)]);
  const end = frame.indexOf('\r\n', 8);
  sum += frame.readUInt32BE(0) + frame.toString('latin1', 8, end).length + Number(frame.subarray(0, 8).equals(head));
  if (i % 4 === 0) sum += decoder.decode(encoder.encode(`välue ${i}`)).length;
}
console.log(sum);
