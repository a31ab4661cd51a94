const { Deserializer, Serializer } = require('node:v8');

const buffer = new Uint8Array([1, 2, 3, 4]).buffer;
const moved = new ArrayBuffer(1);
const writer = new Serializer();
writer.writeHeader();
writer.transferArrayBuffer(7, moved);
writer.writeValue([new DataView(buffer, 1), new Uint16Array(buffer, 2), moved]);
writer.writeUint32(2 ** 32 - 1);
writer.writeUint64(2 ** 32 - 1, 5);
writer.writeDouble(-0.25);
writer.writeRawBytes(Buffer.from('raw'));
const bytes = writer.releaseBuffer();
console.log(bytes.toString('hex'));

const reader = new Deserializer(bytes);
reader.transferArrayBuffer(7, moved);
console.log(reader.readHeader(), reader.getWireFormatVersion());
const [view, words, received] = reader.readValue();
console.log(view.byteOffset, words, view.buffer === words.buffer, received === moved);
console.log(reader.readUint32(), reader.readUint64(), reader.readDouble(), `${reader.readRawBytes(3)}`);
for (const misuse of [() => reader.readUint32(), () => reader.readRawBytes(1), () => new Deserializer('a')]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
