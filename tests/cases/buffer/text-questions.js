const { isLatin1 } = require('node:buffer');

console.log(['', 'abc', 'ÿ', 'Ā', '😀'].map((text) => isLatin1(text)));
const inputs = [Buffer.from('aé😀'), Buffer.of(0xe2, 0x82), new Uint16Array([0xa9c3, 0x4141]), new ArrayBuffer(0)];
for (const encoding of [undefined, 'utf16le', 'latin1', 'hex', 'base64', 'base64url']) {
  console.log(
    encoding,
    inputs.map((input) => Buffer.stringLength(input, encoding)),
  );
}
for (const misuse of [
  () => isLatin1(inputs[0]),
  () => Buffer.stringLength('a'),
  () => Buffer.stringLength(inputs[0], 'x'),
]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code);
  }
}
