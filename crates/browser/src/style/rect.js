// DOMRect: https://drafts.fxtf.org/geometry/#DOMRect

const { defineAccessor } = require('browser/realm/idl');
const { createSlot, defineInterface } = require('runtime/interface');

const rects = createSlot('DOMRect');

const EDGES = {
  top: ({ y, height }) => Math.min(y, y + height),
  right: ({ x, width }) => Math.max(x, x + width),
  bottom: ({ y, height }) => Math.max(y, y + height),
  left: ({ x, width }) => Math.min(x, x + width),
};

class DOMRectReadOnly {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    rects.fill(this, { x: +x, y: +y, width: +width, height: +height });
  }

  static fromRect({ x, y, width, height } = {}) {
    return new this(x, y, width, height);
  }

  toJSON() {
    const { top, right, bottom, left } = this;
    return { ...rects.of(this), top, right, bottom, left };
  }
}

class DOMRect extends DOMRectReadOnly {}

for (const name of ['x', 'y', 'width', 'height', ...Object.keys(EDGES)]) {
  const get = function () {
    return EDGES[name]?.(rects.of(this)) ?? rects.of(this)[name];
  };
  defineAccessor(DOMRectReadOnly.prototype, name, get);
  if (name in EDGES) continue;
  defineAccessor(DOMRect.prototype, name, get, function (value) {
    rects.of(this)[name] = +value;
  });
}
defineInterface(DOMRectReadOnly, rects.of);
defineInterface(DOMRect);

module.exports = { DOMRect, DOMRectReadOnly };
