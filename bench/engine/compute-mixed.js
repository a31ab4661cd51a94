// Mixes classes, Map, sorting, regular expressions and string building with no I/O.
'use strict';
const N = Math.max(1, Math.round(150 * Number(process.argv[2] || 1)));
let rng = 1,
  hash = 0;
const random = () => (rng = (rng * 48271) % 2147483647);
const mix = (n) => {
  hash = (Math.imul(hash, 31) + n) | 0;
};
class Shape {
  #id;
  constructor(id) {
    this.#id = id;
  }
  get id() {
    return this.#id;
  }
}
class Square extends Shape {
  constructor(id, side) {
    super(id);
    this.side = side;
  }
  area() {
    return this.side ** 2;
  }
}
class Box extends Shape {
  constructor(id, w, h) {
    super(id);
    this.w = w;
    this.h = h;
  }
  area() {
    return this.w * this.h;
  }
}
const LINE = /^(GET|POST) \/(\w+)\/(\d+) (\d{3})$/;
for (let round = 0; round < N; round++) {
  const shapes = Array.from({ length: 3000 }, (_, id) =>
    random() % 2 ? new Square(id, random() % 100) : new Box(id, random() % 100, random() % 100),
  );
  shapes.sort((a, b) => a.area() - b.area() || a.id - b.id);
  for (const shape of shapes) mix(shape.id);
  let log = '';
  for (let i = 0; i < 3000; i++)
    log += `${random() % 4 ? 'GET' : 'POST'} /area${random() % 200}/${random() % 10000} ${random() % 10 ? 200 : 404}\n`;
  const totals = new Map();
  for (const line of log.trimEnd().split('\n')) {
    const [, method, area, id, status] = LINE.exec(line);
    const key = `${method.toLowerCase()}:${area}`;
    if (status === '200') totals.set(key, (totals.get(key) ?? 0) + Number(id));
  }
  for (const key of [...totals.keys()].sort())
    mix(totals.get(key) + key.replace(/\d+/g, (d) => d.padStart(4, '0')).length);
}
console.log('compute-mixed', N, hash >>> 0);
