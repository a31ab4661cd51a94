const util = require('node:util');
const attempt = require('./fixtures/attempt');

for (const errno of [-2, -9999, 1]) attempt(() => [util.getSystemErrorName(errno), util.getSystemErrorMessage(errno)]);
console.log(util.getSystemErrorMap().get(-13), util.convertProcessSignalToExitCode('SIGTERM'));
console.log(util.toUSVString('a\ud800') === 'a\ufffd', util.TextEncoder === TextEncoder);
console.log(util.diff('abcabba', 'cbabac').join(' '), util.diff(['a', 'b'], ['b', 'c']), util.diff('', 'a'));
attempt(() => util.diff([1], 'a'));

function here() {
  return util.getCallSites(1);
}
const [{ functionName, lineNumber, scriptName }] = here();
console.log(functionName, lineNumber, scriptName === __filename);
attempt(() => util.getCallSites(0));

util.markPromiseAsHandled(Promise.reject(new Error('ignored')));
const controller = new AbortController();
util.aborted(controller.signal, controller).then(() => console.log('aborted'));
util.aborted(controller.signal).catch((error) => console.log(error.code));
controller.abort();
