// A context's globals are its sandbox's properties, in both directions.
const vm = require('node:vm');

function attempt(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, 'throws', error.name, error.code);
  }
}

const sandbox = vm.createContext({ given: 1 });
const run = (code, options) => vm.runInContext(code, sandbox, options);
run(
  'var declared = given + 1; implicit = 3; globalThis.named = 4; this.own = 5; function f() { return given; } let kept = 6;',
);
sandbox.given = 10;
console.log(Object.keys(sandbox).sort(), sandbox.declared, sandbox.f(), run('kept'));
console.log(run('[this === globalThis, typeof process, typeof Array, "Map" in globalThis].join()'));
console.log(run('Array') === Array, Array.isArray(run('[]')), run('Function("return this")().given'));
console.log(run('delete globalThis.named; typeof named'), 'named' in sandbox, vm.isContext(sandbox), vm.isContext({}));
attempt('undeclared', () => run('missing'));
attempt('strict', () => run('"use strict"; undeclared = 1'));
attempt('syntax', () => new vm.Script('let ='));
attempt('timeout', () => run('for (;;);', { timeout: 20 }));
attempt('no context', () => vm.runInContext('1', {}));
attempt('no eval', () => vm.runInNewContext('eval("1")', {}, { contextCodeGeneration: { strings: false } }));
attempt('place', () => run('new Error().stack', { filename: 'named.js', lineOffset: 4 }).split('\n')[1]);

const counter = new vm.Script('count = (globalThis.count ?? 0) + 1');
console.log(counter.runInNewContext({ count: 5 }), counter.runInThisContext(), counter.runInThisContext());
console.log(
  vm.compileFunction('return a + extra + given', ['a'], { parsingContext: sandbox, contextExtensions: [{ extra: 2 }] })(
    1,
  ),
);
run('Promise.resolve(given)').then(console.log);
