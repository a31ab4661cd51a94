// No arguments to a public function make gyre panic or crash. The answer is the right one, not Node's.
// For a longer run: gyre public-api.js SEED CALLS
require('./fixtures/child.js').runCaller('call-api.js', []);
