// `node:test/reporters`. Each reporter's own file exports `createReporter(destination)`, whose result has
// `onEvent(type, data)` and perhaps `onEnd()`; both return text or nothing. Here they get their public, stream form.

const { notImplemented } = require('runtime/errors');

const create = (name) => require(`node/test/reporters/${name}`).createReporter(process.stdout);

function asGenerator(name) {
  return async function* report(events) {
    const reporter = create(name);
    for await (const { type, data } of events) {
      const text = reporter.onEvent(type, data);
      if (text) yield text;
    }
    const rest = reporter.onEnd?.();
    if (rest) yield rest;
  };
}

/** Works with and without `new`. */
function spec() {
  const reporter = create('spec');
  return new (require('node/stream').Transform)({
    writableObjectMode: true,
    transform: ({ type, data }, _encoding, callback) => callback(null, reporter.onEvent(type, data)),
    flush: (callback) => callback(null, reporter.onEnd()),
  });
}

function lcov() {
  throw notImplemented('Test coverage');
}

module.exports = { dot: asGenerator('dot'), junit: asGenerator('junit'), spec, tap: asGenerator('tap'), lcov };
