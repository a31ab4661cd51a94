// Compares bytes, whatever holds them.
const { timingSafeEqual } = require('node:crypto');
const { show } = require('./fixtures/show');

show('same', () => timingSafeEqual(Buffer.from('abc'), Buffer.from('abc')));
show('different', () => timingSafeEqual(Buffer.from('abc'), Buffer.from('abd')));
show('empty', () => timingSafeEqual(Buffer.alloc(0), new ArrayBuffer(0)));
show('kinds', () => timingSafeEqual(new Uint16Array([0x0101]), new Uint8Array([1, 1]).buffer));
show('lengths', () => timingSafeEqual(Buffer.alloc(1), Buffer.alloc(2)));
show('first', () => timingSafeEqual('a', Buffer.alloc(1)));
show('second', () => timingSafeEqual(Buffer.alloc(1), 'a'));
