// Whatever recurses over a deep structure either finishes or throws. The answer is the right one, not Node's.
const assert = require('node:assert');
const { stripTypeScriptTypes } = require('node:module');
const util = require('node:util');
const v8 = require('node:v8');
const vm = require('node:vm');
const { run } = require('./fixtures/child.js');

const DEPTH = 40000;
const nested = (open, middle, close) => open.repeat(DEPTH) + middle + close.repeat(DEPTH);

function chain(wrap, value = {}) {
  for (let level = 0; level < DEPTH; level++) value = wrap(value);
  return value;
}

const [arrays, twin] = [chain((inner) => [inner]), chain((inner) => [inner])];
const serializedArrays = Buffer.concat([Buffer.of(0xff, 15), Buffer.alloc(2 * DEPTH, 'A\x01')]);

const ACTIONS = {
  'JSON.parse': () => JSON.parse(nested('[', '', ']'), (_, value) => value),
  'JSON.stringify': () => JSON.stringify(arrays),
  structuredClone: () => structuredClone(arrays),
  'v8.serialize': () => v8.serialize(arrays),
  'v8.deserialize': () => v8.deserialize(serializedArrays),
  inspect: () => util.inspect(arrays, { depth: 500, compact: true }),
  deepStrictEqual: () => assert.deepStrictEqual(arrays, twin),
  proxies: () => Buffer.from(chain((inner) => new Proxy(inner, {}))),
  'bound functions': () => chain((inner) => Object.defineProperty(inner.bind(), 'name', { value: '' }), Date)(),
  'a script': () => new vm.Script(nested('(', '1', ')')),
  'a pattern': () => new RegExp(nested('(?:', 'a', ')')).test('a'),
  'TypeScript brackets': () => stripTypeScriptTypes(nested('[', '', ']')),
  'TypeScript operators': () => stripTypeScriptTypes(`${'!'.repeat(20000)}a`),
  'a getter that re-enters a native': function again() {
    structuredClone(Object.defineProperty({}, 'a', { get: again, enumerable: true }));
  },
};

process.removeAllListeners('warning');
for (const [name, action] of Object.entries(ACTIONS)) {
  try {
    action();
  } catch (error) {
    assert.match(error.message, /call stack|recursion|too (big|complex|large)|deserialize|brackets/i, name);
  }
  console.log(name, 'is survived');
}

assert.throws(() => require('node:path').matchesGlob('a', '{1..200000}'), /at most 100000 alternatives/);

const files = { 'package.json': `{"exports":${nested('[', '', ']')}}`, 'main.js': '' };
const manifest = run(['main.js'], { files });
console.log('package.json', manifest.status, manifest.stderr.includes('ERR_INVALID_PACKAGE_CONFIG'));

const vast = run(['main.ts'], { files: { 'main.ts': `${'!'.repeat(5e6)}a` } });
console.log('a vast TypeScript file', vast.status, /RangeError: The source has more than/.test(vast.stderr));
