const { Console } = require('node:console');
const { Writable } = require('node:stream');

const tagged = (tag) =>
  new Writable({
    write(chunk, _encoding, done) {
      console.log(tag, JSON.stringify(`${chunk}`.replace(/[\d.]+ms/, 'TIME').replace(/(\n {4}at .*)+/, ' STACK')));
      done();
    },
  });

const logger = new Console({ stdout: tagged('out'), stderr: tagged('err'), groupIndentation: 4 });
logger.group('%s!', 'group');
logger.warn('warning');
logger.groupEnd();
logger.assert(true, 'silent');
logger.assert(false, 'number %d', 1);
logger.assert(false, { a: 1 });
logger.trace('here', 1);
logger.time('t');
logger.timeLog('t', 'extra');
logger.timeEnd('t');
console.log(logger instanceof Console, console instanceof Console, {} instanceof Console, logger.log.name);

Console(tagged('both')).error('no new');
new Console({ stdout: tagged('color'), colorMode: true }).log(1, 'a');
new Console({ stdout: tagged('shallow'), inspectOptions: { depth: 0 } }).log({ a: {} }, [[1]]);
new Console(new Writable({ write: (_chunk, _encoding, done) => done(new Error('ignored')) })).log('lost');

class Prefixed extends Console {
  log(...args) {
    super.log('>', ...args);
  }
}
new Prefixed(tagged('subclass')).count();

const stdout = tagged('unused');
for (const options of [
  undefined,
  { stdout, stderr: {} },
  { stdout, colorMode: 1 },
  { stdout, colorMode: true, inspectOptions: { colors: true } },
]) {
  try {
    new Console(options);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
