// Input past a stated limit is refused with a message, under a cap on memory and on processor time.
// The answer is the right one; most of these limits are gyre's own.
const { run } = require('./fixtures/child.js');

const page = (script) => `<input><script>${script}</script>`;
const INPUTS = {
  'brackets in TypeScript': ['a.ts', '('.repeat(5000)],
  'operators in TypeScript': ['a.ts', '+1'.repeat(4_200_000)],
  'brackets in a script': ['a.js', '['.repeat(1e6)],
  'nesting in package.json': ['a.js', '', { 'package.json': '{"exports":'.repeat(1e5) }],
  'nesting in HTML': ['a.html', '<span>'.repeat(1e5)],
  'braces in a glob': ['a.js', `require('fs').globSync('{a,b}'.repeat(40))`],
  'a file to read': ['a.js', `require('fs').readFileSync('vast')`],
  'a file for a page': ['a.html', '<script src=vast></script>'],
  'a string': ['a.js', `Buffer.alloc(2 ** 28).toString('hex')`],
  localStorage: ['a.html', page(`for (let i = 0; ; i++) localStorage[i] = 'a'.repeat(1e6)`)],
  steps: ['--input vast a.html', ''],
  'a schedule': ['--replay vast a.js', ''],
  'steps in another encoding': ['--input steps a.html', page(''), { steps: Buffer.from('\ntype input é', 'latin1') }],
  'copies for the pool': ['a.js', `const b = Buffer.alloc(2 ** 28); for (;;) require('zlib').gzip(b, () => {})`],
};

for (const [name, [command, text, others]] of Object.entries(INPUTS)) {
  const args = command.split(' ');
  const files = { [args.at(-1)]: text, ...others };
  const line = 'ulimit -t 20; ulimit -v 5000000; (ulimit -S -f unlimited; truncate -s 3G vast); exec "$@"';
  const { signal, stderr } = run(args, { files, line });
  console.log(
    `${name}:`,
    signal ?? /(\w*Error|gyre).*?: .*/.exec(stderr)?.[0].replace(/\/\S+\/|\d+ (?=operators)/, ''),
  );
}
