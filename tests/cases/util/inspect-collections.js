const { inspect } = require('node:util');

const show = (value, options) => console.log(inspect(value, options));

show(Object.assign(new Array(6), { 1: 'a', 4: undefined, extra: true }));
show(Object.assign([], { 4000000000: 1 }));
show(new (class List extends Array {})(2));
show([1, 2, 3], { maxArrayLength: 1, showHidden: true });
show([new Map([[{ a: 1 }, [2]]]), new Set('ab'), new Map(), new (class Bag extends Set {})([1])]);
show(new Set([1, 2, 3]), { maxArrayLength: 2 });

const map = new Map(Object.entries({ a: 1, b: 2, c: 3 }));
const entries = map.entries();
entries.next();
show([entries, map.keys(), new Set([1]).values(), new Set([1]).entries()]);
show([[...entries], entries]);

const key = {};
show([new WeakSet([key]), new WeakMap([[key, 1]])]);
show([new WeakSet([key]), new WeakMap([[key, 1]])], { showHidden: true });

show([new Uint8Array([1, 2]), new BigInt64Array(1), new Float64Array([-0.5]), new Int8Array(0)]);
show([Object.assign(new Uint8Array(1), { extra: 1 }), new Uint8Array(2 ** 28)], { maxArrayLength: 2 });
show(new Uint16Array(1), { showHidden: true });
show(new DataView(new ArrayBuffer(4), 1));
show(new SharedArrayBuffer(200), { maxArrayLength: 3 });
const moved = new ArrayBuffer(2);
moved.transfer();
show(moved);

const rejected = Promise.reject(3);
rejected.catch(() => {});
show([new Promise(() => {}), Promise.resolve({ a: 1 }), rejected]);
