const { websocketMask, websocketUnmask } = require('node:http');

const [text, key, frame] = [Buffer.from('eleven byte'), Buffer.of(1, 0x82, 3, 0xf4), Buffer.alloc(14)];
websocketMask(text, key, frame, 3, text.length);
console.log(frame);
websocketUnmask(frame.subarray(3), key);
console.log(frame.toString('latin1', 3));
for (const args of [
  [key, frame, 4, 11],
  [text, frame, 0, 1],
  [key, 'frame', 0, 1],
  [key, frame],
]) {
  try {
    websocketMask(text, ...args);
  } catch (error) {
    console.log(error.code);
  }
}
