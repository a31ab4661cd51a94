// No arguments make a native panic or crash. The answer is the right one, not Node's, which has other natives.
// For a longer run: gyre natives.js SEED ROUNDS
require('./fixtures/child.js').runCaller('call-natives.js', ['--expose-internals']);
