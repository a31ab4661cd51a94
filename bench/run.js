// Times gyre beside whichever of Node, Bun and Deno are on the PATH, taking turns in one run, and its pages beside
// jsdom on Node.
//
//   ./x bench [--runs N] [--scale X] [NAME...]
//
// A workload is timed as a whole process, and must print the same last line everywhere. A server prints its port and
// is loaded by wrk over loopback, each on a core of its own. Figures are medians; a ratio above 1 means gyre is faster.
const { execFileSync, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');

const SETS = ['runtime', 'servers', 'engine', 'modules'];
const PEERS = { node: ['node'], bun: ['bun'], deno: ['deno', 'run', '-A'] };
/** A short workload is repeated until it has had this long, since one run of it is mostly noise. */
const LEAST_MS = 300;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' }, scale: { type: 'string', default: '1' } },
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
// Node would parse the extra certificates at every start.
const env = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  TLS_CERT: `${scratch}/cert.pem`,
  TLS_KEY: `${scratch}/key.pem`,
};

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** A page takes no scale. */
const argumentsFor = (file) => (file.endsWith('.html') ? [file] : [file, values.scale]);

function runWorkload([program, ...args], file) {
  const output = fs.openSync(`${scratch}/output`, 'w');
  const start = performance.now();
  const { status } = spawnSync(program, [...args, ...argumentsFor(file)], { env, stdio: ['ignore', output, 'ignore'] });
  const cost = performance.now() - start;
  fs.closeSync(output);
  return {
    cost,
    answer: status === 0 ? fs.readFileSync(`${scratch}/output`, 'utf8').trimEnd().split('\n').at(-1) : undefined,
  };
}

/** The cost is microseconds for each request. */
async function runServer(command, file) {
  const server = spawn('taskset', ['-c', '0', ...command, file], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  const exit = once(server, 'exit');
  const port = Number.parseInt(await Promise.race([once(server.stdout, 'data'), exit.then(() => '')]), 10);
  const url = `${path.basename(file).startsWith('https') ? 'https' : 'http'}://127.0.0.1:${port}/`;
  const load = (time) =>
    spawnSync('taskset', ['-c', '1', 'wrk', '-t1', '-c64', '-d', time, url], { encoding: 'utf8' }).stdout;
  // The first load warms the JIT.
  const report = port ? ['1s', '3s'].map(load)[1] : '';
  server.kill('SIGKILL');
  await exit;
  const rate = Number(/Requests\/sec:\s+([\d.]+)/.exec(report)?.[1]);
  return { cost: 1e6 / rate, answer: rate > 0 && !/Non-2xx|Socket errors/.test(report) ? 'served' : undefined };
}

function peakMegabytes(command, file) {
  spawnSync('/usr/bin/time', ['-o', `${scratch}/peak`, '-f', '%M', ...command, ...argumentsFor(file)], {
    env,
    stdio: 'ignore',
  });
  return Number(fs.readFileSync(`${scratch}/peak`, 'utf8').trim().split('\n').at(-1)) / 1024;
}

/** Each runtime's median cost, or undefined if it failed or disagreed with the first that answered. */
async function measure(runtimes, file, run) {
  const samples = runtimes.map(() => []);
  const start = performance.now();
  while (samples[0].length < Number(values.runs) || performance.now() - start < LEAST_MS * runtimes.length) {
    for (const [index, [, command]] of runtimes.entries()) samples[index].push(await run(command, file));
  }
  const expected = samples.map(([first]) => first.answer).find(Boolean);
  const isRight = ({ answer }) => answer !== undefined && answer === expected;
  return samples.map((taken) => (taken.every(isRight) ? median(taken.map(({ cost }) => cost)) : undefined));
}

async function runSet(set, runtimes) {
  const isWanted = (name) =>
    positionals.length === 0 || positionals.some((wanted) => `${set}/${name}`.includes(wanted));
  const names = fs.readdirSync(path.join(__dirname, set)).filter((name) => /\.(js|html)$/.test(name) && isWanted(name));
  if (names.length === 0) return;
  const isServers = set === 'servers';
  const printRow = (label, cells) => console.log(label.padEnd(28) + cells.map((cell) => cell.padStart(10)).join(''));
  printRow(`\n${set} (${isServers ? 'us a request' : 'ms'})`.padEnd(29), [
    ...runtimes.map(([name]) => name),
    'x best',
    'gyre MB',
  ]);
  const ratios = [];
  for (const name of names.sort()) {
    const file = path.join(__dirname, set, name);
    const costs = await measure(runtimes, file, isServers ? runServer : runWorkload);
    const ratio = Math.min(...costs.slice(0, -1).filter(Boolean)) / costs.at(-1);
    if (costs.at(-1) === undefined) process.exitCode = 1;
    if (Number.isFinite(ratio)) ratios.push(ratio);
    const memory = isServers ? '' : peakMegabytes(runtimes.at(-1)[1], file).toFixed(0);
    const cells = costs.map((cost) => cost?.toFixed(1) ?? 'wrong');
    printRow(path.parse(name).name, [...cells, Number.isFinite(ratio) ? ratio.toFixed(2) : '', memory]);
  }
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  if (ratios.length > 1) console.log(`geometric mean: ${mean.toFixed(2)}x the fastest peer`);
}

async function main() {
  const runtimes = [...Object.entries(PEERS), ['gyre', [process.execPath]]].filter(([name, [program]]) => {
    const { stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
    console.log(`${name}: ${stdout?.split('\n')[0] ?? 'not installed'}`);
    return stdout;
  });
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-keyout', env.TLS_KEY, '-out', env.TLS_CERT], { stdio: 'ignore' });
  for (const set of SETS) await runSet(set, runtimes);
  const jsdom = ['jsdom', ['node', path.join(__dirname, 'pages/in-jsdom.cjs')]];
  await runSet('pages', [jsdom, runtimes.at(-1)]);
}

main();
