const vm = require('node:vm');

const bodies = [
  '}, function () {',
  '}(console.log("ran")), function () {',
  '} }, function () { {',
  '/*',
  'return a // end',
];
for (const body of bodies) {
  try {
    console.log(vm.compileFunction(body, ['a'])(1));
  } catch (error) {
    console.log(error.name);
  }
}
