const { inspect } = require('node:util');

const show = (value, options) => console.log(inspect(value, options));
class Point {
  x = 1;
  get norm() {
    return 1;
  }
  move() {}
}
const bare = (value) => Object.setPrototypeOf(value, null);

show({ 1: 2, 'a-b': 2, ['__proto__']: 1, $a: 1, [Symbol('k')]: 1 });
show([new Point(), Object.create(null), Object.create(Object.create(null)), Math, Map.prototype]);
show(new Point(), { showHidden: true });
show(Object.defineProperty({}, 'hidden', { value: 1 }), true);
show({ [Symbol.toStringTag]: 'Own' });
show(Object.create({ [Symbol.toStringTag]: 'Inherited' }));
show([function f() {}, () => {}, async function g() {}, function* h() {}, async function* i() {}, show.bind(null)]);
show([Point, class extends Map {}, Object.assign(class A {}, { x: 1 }), { class() {} }.class]);
show([bare(function f() {}), bare(class A {}), bare([1]), bare(new Map([[1, 1]])), bare(new Date(0)), bare(/a/)]);
show([Object(1), Object('ab'), Object(1n), Object(Symbol('s')), Object.assign(Object(true), { a: 1 })]);
show([new Date(Number.NaN), new (class Day extends Date {})(0), Object.assign(/a/g, { b: 1 })]);
show([(function* () {})(), [].values(), new WeakRef(Point)]);
show(new Function('return arguments')(1, 2));

const deep = { a: { b: { c: { d: [1] } } }, list: [[[new Point(), [], {}]]] };
for (const depth of [-1, 0, 2, null]) show(deep, { depth });
show({ b: 1, a: new Set([2, 1]) }, { sorted: true });
show({ a: 1, b: 2 }, { sorted: (x, y) => y.localeCompare(x) });

const loop = { list: [] };
loop.list.push(loop, loop.list);
show(loop);
show(loop, { compact: true });

const accessors = {
  get number() {
    return 1;
  },
  get both() {
    return { x: 1 };
  },
  set both(_) {},
  set sink(_) {},
  get broken() {
    throw 5;
  },
};
for (const getters of [false, true, 'get', 'set']) show(accessors, { getters });
