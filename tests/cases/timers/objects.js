// Timer objects, and the promise forms with signals.
const { promisify } = require('node:util');
const promises = require('node:timers/promises');

const byNumber = setTimeout(() => console.log('never'), 1);
clearTimeout(`${+byNumber}`);
const disposed = setImmediate(() => console.log('never'));
disposed[Symbol.dispose]();
console.log(byNumber._destroyed, disposed.hasRef(), promisify(setTimeout) === promises.setTimeout);

const timer = setTimeout(
  async function fire(...args) {
    console.log(this === timer, args);
    const controller = new AbortController();
    const waiting = promises.setTimeout(1000, 0, { signal: controller.signal });
    controller.abort('why');
    await waiting.catch((error) => console.log(error.name, error.code, error.cause));
    await promises.setImmediate(0, { ref: 'yes' }).catch((error) => console.log(error.code));
    let count = 0;
    for await (const value of promises.setInterval(1, 'again')) {
      console.log(value);
      if (++count === 2) break;
    }
  },
  1,
  'a',
  'b',
);
