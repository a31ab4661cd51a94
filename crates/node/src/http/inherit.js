// The classes of node:http are plain functions, because packages subclass them with `Parent.call(this)`.

/** Gives `Child` the methods and accessors of `members`. As in Node, methods are enumerable and accessors are not. */
function define(Child, members) {
  for (const key of Reflect.ownKeys(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(members, key);
    descriptor.enumerable = 'value' in descriptor;
    Object.defineProperty(Child.prototype, key, descriptor);
  }
}

function inherit(Child, Parent, members) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  define(Child, members);
}

module.exports = { define, inherit };
