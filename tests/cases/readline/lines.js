const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const report = require('../stream/fixtures/report');

const linesOf = (...chunks) =>
  Array.fromAsync(readline.createInterface({ input: Readable.from(chunks), crlfDelay: Infinity }));
function conversation(api) {
  const input = new PassThrough();
  return api.createInterface({
    input,
    output: new PassThrough().on('data', (chunk) => console.log(JSON.stringify(`${chunk}`))),
  });
}

report({
  endings: () => linesOf('a\nb\r\nc\rd\u2028\n', 'e\r', '\nlast'),
  'split character': () => linesOf(Buffer.from([0xc3]), Buffer.from([0xa9, 0x0a])),
  question: () =>
    new Promise((resolve) => {
      const rl = conversation(readline);
      rl.question('name? ', (answer) => resolve([answer, rl.getPrompt()]));
      rl.input.write('Ada\n');
    }),
  'question withdrawn'() {
    const controller = new AbortController();
    setImmediate(() => controller.abort());
    return conversation(readline.promises).question('well? ', { signal: controller.signal });
  },
  closed() {
    const rl = conversation(readline.promises);
    rl.close();
    return rl.question('late? ');
  },
  completer: () => readline.createInterface({ input: new PassThrough(), completer: 1 }),
});
