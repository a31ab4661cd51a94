const { crc32c } = require('node:zlib');

console.log(crc32c(''), crc32c('123456789'), crc32c('6789', crc32c('12345')), crc32c(new Uint16Array([1, 0xffff])));
try {
  crc32c(1);
} catch (error) {
  console.log(error.code);
}
