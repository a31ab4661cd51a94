// What goes wrong gets Node's exit status, and a message that names the cause.
const { run } = require('../module/fixtures/project')({
  'syntax.js': 'let a;\nlet b = ;',
  'syntax.mjs': 'import "./syntax.js";',
  'throws.js': 'function fail() {\n  throw new TypeError("bad");\n}\nfail();',
  'primitive.js': '\nthrow 42;',
  'rejects.js': 'Promise.reject(new Error("late"));',
  'stuck.mjs': 'await new Promise(() => {});',
});

function expectInStderr(args, ...texts) {
  const stderr = run(args);
  for (const text of texts) console.log(' ', JSON.stringify(text), stderr.includes(text));
}

expectInStderr(['absent.js'], "Cannot find module '<root>/absent.js'");
expectInStderr(['syntax.js'], '<root>/syntax.js:2\nlet b = ;\n        ^\n', 'SyntaxError');
expectInStderr(['syntax.mjs'], 'syntax.js:2\nlet b = ;');
expectInStderr(['-c', 'syntax.js'], 'let b = ;');
expectInStderr(
  ['throws.js'],
  'throws.js:2\n  throw new TypeError("bad");\n',
  'TypeError: bad\n    at fail (<root>/throws.js:2:9)',
);
expectInStderr(['primitive.js'], 'primitive.js:2\nthrow 42;', '\n42\n');
expectInStderr(['rejects.js'], 'Error: late');
expectInStderr(['--unhandled-rejections=warn', 'rejects.js'], 'UnhandledPromiseRejectionWarning');
expectInStderr(['stuck.mjs'], 'unsettled top-level await');
expectInStderr(['--no-such-option'], 'bad option: --no-such-option');
expectInStderr(['-e'], '-e requires an argument');
expectInStderr(['--env-file=none', '-e', '0'], 'none: not found');
expectInStderr(['-e', 'process.exitCode = 300']);
expectInStderr(['-e', 'process.kill(process.pid, "SIGTERM"); setTimeout(() => {}, 9000)']);
