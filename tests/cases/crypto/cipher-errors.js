// Padding, and what ciphers refuse.
const { createCipheriv, createDecipheriv } = require('node:crypto');
const { show } = require('./fixtures/show');

const block = Buffer.alloc(16, 1);
const encrypt = () => createCipheriv('aes-128-cbc', block, block);
const decrypt = () => createDecipheriv('aes-128-cbc', block, block);
const run = (cipher, input) => Buffer.concat([cipher.update(input), cipher.final()]);
const unpadded = (input) => run(encrypt().setAutoPadding(false), input);

show('empty', () => run(encrypt(), ''));
show('no padding', () => unpadded(block));
show('padding kept', () => run(decrypt().setAutoPadding(false), run(encrypt(), 'abc')));
show('part of a block', () => unpadded('abc'));
show('cut short', () => run(decrypt(), block.subarray(1)));
show('nothing to decrypt', () => run(decrypt(), ''));
for (const tail of ['00', '11', '0102', '0202']) {
  show(`padding ${tail}`, () => run(decrypt(), unpadded(Buffer.from(tail.padStart(32, 'a'), 'hex'))));
}

try {
  decrypt().final();
} catch (error) {
  console.log({ ...error }, `${error}`);
}

const finished = encrypt();
finished.final();
show('final again', () => finished.final());
show('update after', () => finished.update('a'));
show('padding after', () => finished.setAutoPadding(true));
show('tag of a plain mode', () => finished.getAuthTag());
show('AAD of a plain mode', () => encrypt().setAAD(block));
show('data', () => encrypt().update(1));
show('output encoding', () => encrypt().update('a', 'utf8', 'other'));
show('unknown', () => createCipheriv('aes-129-cbc', block, block));
show('key length', () => createCipheriv('aes-256-cbc', block, block));
show('IV length', () => createCipheriv('aes-128-cbc', block, 'short'));
show('null IV', () => createCipheriv('aes-128-cbc', block, null));
show('IV for ECB', () => createCipheriv('aes-128-ecb', block, block));
show('no IV', () => createCipheriv('aes-128-cbc', block));
show('no key', () => createCipheriv('aes-128-cbc'));
show('no name', () => createCipheriv());
