const { parseArgs } = require('node:util');
const attempt = require('./fixtures/attempt');

const options = {
  force: { type: 'boolean', short: 'f' },
  out: { type: 'string', short: 'o', default: 'a.out' },
  tag: { type: 'string', multiple: true },
};
const parse = (line, more) => attempt(() => JSON.stringify(parseArgs({ args: line.split(' '), options, ...more })));

parse('-f --tag a --tag=b');
parse('-fo file rest', { allowPositionals: true, tokens: true });
parse('-fofile --no-force -x - -- -z', { strict: false, allowNegative: true, tokens: true });
parse('--out= --__proto__=1 --unknown=2', { strict: false });
for (const line of ['--nope', 'word', '--force=1', '-o', '--out -f', '-o -f', '--no-force']) parse(line);
parse('--nope', { allowPositionals: true });
parse('--no-out', { allowNegative: true });
for (const bad of [{}, { type: 'string', short: 'ab' }, { type: 'boolean', multiple: true, default: [1] }]) {
  parse('', { options: { bad } });
}
