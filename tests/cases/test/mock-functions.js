const { mock } = require('node:test');

const add = mock.fn(
  function add(a, b) {
    return a + b;
  },
  (a, b) => a * b,
  { times: 2 },
);
add.mock.mockImplementationOnce(() => 'once', 3);
console.log(
  add.name,
  add.length,
  [1, 2, 3, 4, 5].map((n) => add(n, 3)),
  add.mock.callCount(),
);
const { stack, ...call } = add.mock.calls[0];
console.log(call, stack instanceof Error);

class Shape {
  sides = 4;
  describe() {
    return `${this.sides} sides`;
  }
  get area() {
    return 1;
  }
}
const Mocked = mock.fn(Shape);
const shape = new Mocked();
console.log(Mocked.mock.calls[0].target === Shape, Mocked.mock.calls[0].this === shape);

const describe = mock.method(shape, 'describe');
mock.getter(shape, 'area', () => 99);
const sides = mock.property(shape, 'sides', 3);
console.log(shape.describe(), shape.area, describe.mock.calls[0].this === shape);
shape.sides = 5;
console.log(sides.mock.accesses.map(({ type, value }) => `${type} ${value}`));
mock.reset();
console.log(shape.describe(), shape.area, shape.describe.mock);

const misuses = [
  () => mock.method(shape, 'sides'),
  () => mock.property(shape, 'none'),
  () => mock.fn({ times: 0 }),
  () => add.mock.mockImplementationOnce(add, 0),
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
