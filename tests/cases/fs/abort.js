const fs = require('node:fs');
const { codeOf } = require('./fixtures/sandbox');

(async () => {
  fs.writeFileSync('file', 'text');
  const signal = AbortSignal.abort('why');
  console.log(await fs.promises.readFile('file', { signal }).catch((error) => [error.name, error.cause]));
  console.log(await codeOf(fs.promises.writeFile('other', 'a', { signal })), fs.existsSync('other'));
  for (const start of [
    (options) => fs.promises.readFile('file', options),
    (options) => fs.promises.stat('file', options),
  ]) {
    const controller = new AbortController();
    const pending = start({ signal: controller.signal });
    controller.abort();
    console.log(await codeOf(pending));
  }
})();
