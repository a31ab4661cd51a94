// The tests that mocha and node:test share. Only one of them can fail.
const assert = require('node:assert');
const { readdir, stat } = require('node:fs/promises');
const { setTimeout: sleep } = require('node:timers/promises');
const createCache = require('./cache');

module.exports = (it) => {
  it('lists its folder', async () => {
    const names = await readdir(__dirname);
    const stats = await Promise.all(names.map((name) => stat(`${__dirname}/${name}`)));
    assert.ok(stats.some((entry) => entry.isFile()));
  });

  it('loads once for two callers', async () => {
    const cache = createCache();
    await Promise.all([cache.get(), sleep(30).then(cache.get)]);
    assert.strictEqual(cache.loads, 1);
  });

  it('gives the text', async () => {
    assert.match(await createCache().get(), /^\/\/ Loads/);
  });
};
