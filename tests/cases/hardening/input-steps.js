// Seeded properties of the parser of `--input` files. The answer is the right one; browsers have no such files.
// For a longer run: gyre input-steps.js SEED CASES
require('./fixtures/child.js').runCaller('parse-steps.js', []);
