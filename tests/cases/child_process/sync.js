// spawnSync, execSync and execFileSync: input, output, limits and failures.
const { execFileSync, execSync, spawnSync } = require('node:child_process');

function show(label, { error, status, signal, output }) {
  console.log(label, error?.code, status, signal, JSON.stringify(output));
}
const shell = (script, options) => spawnSync('sh', ['-c', script], { encoding: 'utf8', ...options });

show('output', shell('echo é; echo err >&2; echo three >&3; exit 3', { stdio: ['pipe', 'pipe', 'pipe', 'pipe'] }));
show('input', shell('cat', { input: 'é' }));
show('ignored', shell('cat; echo x', { stdio: 'ignore' }));
show('signal', shell('kill -USR1 $$'));
show('timeout', shell('exec sleep 5', { timeout: 30, killSignal: 'SIGKILL' }));
show('environment', shell('echo $A-$B; pwd', { env: { A: 1, B: undefined }, cwd: '/' }));
show('argv0', spawnSync('sh', ['-c', 'echo $0'], { argv0: 'other', encoding: 'utf8' }));
show('missing', spawnSync('no-such-program'));
show('missing directory', shell('true', { cwd: '/no/such/directory' }));
show('not on the given PATH', spawnSync('sh', { env: { PATH: '/no/such/directory' } }));
show('not executable', spawnSync(`${__dirname}/sync.out`));
show('script with no first line', spawnSync('./fixtures/bare.sh', ['a'], { cwd: __dirname, encoding: 'utf8' }));
console.log('too much', spawnSync('yes', { maxBuffer: 1000 }).error.code);

const large = Buffer.alloc(3_000_000, 'abc');
console.log('large', execFileSync('cat', { input: large, maxBuffer: Infinity }).equals(large));
console.log(execSync('echo a | tr a b'));
try {
  execSync('echo no >&2; exit 2', { stdio: 'pipe' });
} catch (error) {
  console.log(JSON.stringify(error.message), error.status, Object.keys(error).join(' '));
}
