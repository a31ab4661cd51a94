const { PassThrough, Readable, Writable } = require('node:stream');

const text = new Readable({ read() {} });
for (const byte of Buffer.from('añ€😀')) text.push(Uint8Array.of(byte));
console.log(text.setEncoding('utf8').read(3), text.readableEncoding, text.read());

const bytes = new PassThrough();
bytes.write('6162', 'hex');
bytes.write(new Uint16Array([0x6463]));
bytes.write('ef');
console.log(bytes.read(1), bytes.read(4), bytes.read(5), bytes.readableLength);

const write = (chunk, encoding, next) => next(console.log(chunk, encoding));
new Writable({ write, decodeStrings: false }).setDefaultEncoding('LATIN1').write('é');
new Writable({ write, defaultEncoding: 'latin1' }).write('é');
