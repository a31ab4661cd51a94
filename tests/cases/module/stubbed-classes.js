const { mock } = require('node:test');

function stub(id, name) {
  const exported = require(id);
  const Fake = class {};
  console.log(id, name, Reflect.set(exported, name, Fake), exported[name] === Fake);
}

stub('node:child_process', 'ChildProcess');
stub('node:dns', 'Resolver');

const promises = require('node:dns/promises');
const spy = mock.method(promises, 'Resolver');
console.log(typeof new promises.Resolver().resolve4, spy.mock.callCount());
mock.restoreAll();
console.log(promises.Resolver === spy);
