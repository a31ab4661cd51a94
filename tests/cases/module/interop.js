// ES modules and CommonJS load each other.
const project = require('./fixtures/project')({
  'named.cjs': 'exports.a = 1; Object.defineProperty(exports, "b", { value: 2 }); exports[String("hidden")] = 3;',
  'forward.cjs': 'module.exports = require("./named.cjs");',
  'uses.mjs': 'import all, { a, b } from "./forward.cjs"; export default [a, b, all.hidden];',
  'misses.mjs': 'import { hidden } from "./named.cjs";',
  'live.mjs': 'export let n = 0; export const bump = () => ++n;',
  'default.mjs': 'export default 5; export const x = 6;',
  'chosen.mjs': 'const value = [7]; export { value as "module.exports" };',
  'waits.mjs': 'import "./waits-inner.mjs";',
  'waits-inner.mjs': 'for await (const _ of []);',
  'nested-await.mjs': 'export const f = async () => { await 1; };',
  'guess.js': 'export const kind = typeof require;',
  'guess-await.js': 'await 0; globalThis.guessed = true;',
  'typed/package.json': { type: 'module' },
  'typed/meta.js': 'export default { ...import.meta, resolve: import.meta.resolve("./none.js") };',
  'data.json': { n: 1 },
  'json.mjs': 'import data from "./data.json" with { type: "json" }; export default data;',
  'cycle.mjs': 'import "./cycle.cjs";',
  'cycle.cjs': 'require("./cycle.mjs");',
  'syntax.mjs': 'export let = ;',
  'style.css': '',
  'dir/index.js': '',
  'bare.mjs': 'import "absent";',
  'builtin.mjs': 'import fs, { statSync } from "fs"; export const same = () => statSync === fs.statSync;',
});
const { attempt, require: load } = project;

(async () => {
  for (const name of ['uses.mjs', 'forward.cjs', 'guess.js', 'guess-await.js', 'typed/meta.js', 'json.mjs']) {
    await attempt(`import ${name}`, async () => ({ ...(await project.import(name)) }));
  }
  for (const name of [
    'misses.mjs',
    'data.json',
    'syntax.mjs',
    'style.css',
    'dir',
    'none.mjs',
    'bare.mjs',
    'cycle.mjs',
  ]) {
    await attempt(`import ${name}`, () => project.import(name));
  }
  for (const name of ['default.mjs', 'chosen.mjs', 'waits.mjs', 'nested-await.mjs']) {
    await attempt(`require ${name}`, () => ({ ...load(`./${name}`) }));
  }
  await attempt('live', async () => [load('./live.mjs').bump(), (await project.import('live.mjs')).n]);
  await attempt('query', async () => (await project.import('live.mjs?again')).n);
  await attempt('one JSON', async () => (await project.import('json.mjs')).default === load('./data.json'));
  await attempt('scheme', () => import('ftp://localhost/a.js'));
  await attempt('eval', () => new Function('return import("node:path")')().then((path) => path.sep));

  const { same } = await project.import('builtin.mjs');
  const fs = require('node:fs');
  fs.statSync = fs.statSync.bind(fs);
  await attempt('before sync', same);
  require('node:module').syncBuiltinESMExports();
  await attempt('after sync', same);
})();
