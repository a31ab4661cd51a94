const vm = require('node:vm');

async function main() {
  const sandbox = vm.createContext({ setImmediate });
  await vm.runInContext('(async () => { await 0; afterAwait = 1; })()', sandbox);
  console.log(sandbox.afterAwait);
  vm.runInContext('setImmediate(() => { inCallback = 2; typeof neverSet; })', sandbox);
  await new Promise(setImmediate);
  console.log(Object.keys(sandbox), sandbox.inCallback);
}
main();
