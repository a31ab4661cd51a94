// fs.mkstemp: creates and opens a file under a name that nothing else has.

const { fileError } = require('runtime/errors/system');
const { Buffer } = require('node/buffer');
const { pathText, toOptions } = require('node/fs/arguments');
const { toPrefix } = require('node/fs/entries').internal;
const { runSteps, step } = require('node/fs/forms');
const { open } = require('node/fs/operations');

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const TEMPLATE = 'XXXXXX';
const MAX_ATTEMPTS = 100;

function randomLetters() {
  const bytes = new Uint8Array(TEMPLATE.length);
  native('crypto').fillRandom(bytes);
  return bytes.map((byte) => LETTERS.charCodeAt(byte % LETTERS.length));
}

function* create(prefix, encoding) {
  for (let attempt = 1; ; attempt++) {
    const name = Buffer.concat([Buffer.from(prefix), randomLetters()]);
    try {
      const fd = yield step(open, name, 'wx+', 0o600);
      return { path: encoding === 'buffer' ? name : name.toString(encoding || undefined), fd };
    } catch (error) {
      if (error.code !== 'EEXIST' || attempt === MAX_ATTEMPTS) {
        throw fileError(error.errno, 'mkstemp', pathText(prefix) + TEMPLATE);
      }
    }
  }
}

module.exports = function mkstemp(done, prefix, options) {
  const { encoding } = toOptions(options);
  return runSteps(done, create(toPrefix(prefix), Buffer.isBuffer(prefix) ? 'buffer' : encoding));
};
