// Derivations that wait together each get their own key, once, in their own async context.
const { AsyncLocalStorage } = require('node:async_hooks');
const { hash, pbkdf2 } = require('node:crypto');

const storage = new AsyncLocalStorage();
const results = [];
let calls = 0;
for (let number = 0; number < 120; number++) {
  const digest = ['sha256', 'sha512', 'sha1'][number % 3];
  storage.run(
    number,
    pbkdf2,
    `password ${number}`,
    `salt ${number}`,
    number % 10 ? 500 : 501,
    16 + number,
    digest,
    (error, key) => {
      calls++;
      results[number] = `${error} ${storage.getStore()} ${key.toString('hex')}`;
    },
  );
}
process.on('exit', () => console.log(calls, hash('sha256', results.join())));
