const { REPL_MODE_STRICT, Recoverable } = require('node:repl');
const converse = require('./fixtures/converse');

const sentence = (text, _context, _file, done) =>
  text.includes('.') ? done(null, text) : done(new Recoverable(new Error()));

(async () => {
  await converse(['one', 'two.'], { prompt: '$ ', eval: sentence, writer: (text) => text.toUpperCase() });
  await converse(['let a', '(function () { return this === undefined })()'], {
    ignoreUndefined: true,
    replMode: REPL_MODE_STRICT,
  });
  const server = await converse(['const fruit = { apple: { seeds: 1 }, apricot: 2 }', 'given'], {}, ({ context }) => {
    context.given = 'from outside';
  });
  for (const line of ['frui', 'x = fruit.ap', 'fruit.apple.see', '.he'])
    server.complete(line, (_, answer) => console.log(answer));
})();
