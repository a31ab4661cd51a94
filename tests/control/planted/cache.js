// Loads a file once. The racy form forgets a load that is under way, so a second caller starts another.
const { readFile } = require('node:fs/promises');

module.exports = function createCache() {
  const cache = { loads: 0 };
  const load = () => {
    cache.loads++;
    return readFile(__filename, 'utf8');
  };
  let text;
  cache.get = async () => (text ??= process.env.FIXED ? load() : await load());
  return cache;
};
