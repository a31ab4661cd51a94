const attempt = require('../fixtures/attempt');

console.log(btoa('aé'), atob(' YW\nI= '), atob('YQ'), btoa(12));
for (const call of [() => btoa('€'), () => atob('Y'), () => atob('Y*=='), () => atob('YQ='), () => atob()])
  console.log(attempt(call));
