// Ordinary objects that are marked as uncloneable. The engine copies such objects without asking, so once there is
// a marked one, each value is searched first. The search runs no getter, and so misses what only a getter returns.

const { cloneError, hooks } = require('runtime/messaging/clone');
const { classOf } = native('introspect');

const marked = new WeakSet();

function childrenOf(object) {
  switch (classOf(object)) {
    case 'Map':
      return [...Map.prototype.keys.call(object), ...Map.prototype.values.call(object)];
    case 'Set':
      return Set.prototype.values.call(object);
    case 'Array':
    case 'Object':
      return Object.keys(object).map((key) => Object.getOwnPropertyDescriptor(object, key).value);
    default:
      return [];
  }
}

function refuseMarked(value) {
  if (typeof value !== 'object' || value === null) return;
  const objects = new Set([value]);
  for (const object of objects) {
    if (marked.has(object)) throw cloneError('Cannot clone object of unsupported type.');
    for (const child of childrenOf(object)) if (typeof child === 'object' && child !== null) objects.add(child);
  }
}

exports.mark = (object) => {
  if (classOf(object) === 'Object') marked.add(object);
};

hooks.beforeCloning = refuseMarked;
