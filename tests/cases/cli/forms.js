// Each way of giving the runtime a program.
const { run } = require('../module/fixtures/project')({
  'args.js': '#!/usr/bin/env node\nconsole.log(process.argv.slice(1), process.execArgv, require.main === module)',
  'main.mjs': 'console.log(import.meta.main, typeof require)',
  'main.ts': 'const n: number = 1; console.log(n)',
  'first.js': 'globalThis.order = ["required"]',
  'second.mjs': 'await 0; globalThis.order.push("imported")',
  'order.js': 'console.log(order)',
  '.env': 'GREETING="hi there"\r\n',
  'node_modules/dual/package.json': { exports: { custom: './custom.js', default: './plain.js' } },
  'node_modules/dual/custom.js': 'module.exports = "custom"',
});

run(['--no-warnings', 'args', '--one', 'two']);
run(['--', 'args.js']);
run(['main.mjs']);
run(['main.ts']);
run(['-e', 'console.log(process.argv.slice(1), __filename, path.sep)', 'a']);
run(['--eval=import os from "os"; console.log(typeof os.EOL)']);
run(['-e', 'const n: number = 2; console.log(n)']);
run(['-p', '({ a: 1 + 1 })']);
run(['-pe', '"text"']);
run(['--input-type=module', '-e', 'console.log(await 1)']);
run([], { input: 'console.log(__filename)' });
run(['-', 'a'], { input: 'console.log(process.argv.slice(1))' });
run(['-p'], { input: '6 * 7' });
run(['--import', './second.mjs', '-r', './first.js', 'order.js']);
run(['order.js'], { env: { NODE_OPTIONS: '--require "./first.js"' } });
run(['--env-file', '.env', '-p', 'process.env.GREETING']);
run(['-C', 'custom', '-p', 'require("dual")']);
run(['--check', 'args.js']);
run(['--expose_gc', '-p', 'typeof gc']);
