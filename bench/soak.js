// Shows whether memory stays flat: a million timers, sockets and DOM nodes, a thousand workers, then Express under wrk,
// plainly and under `gyre explain`.
//
//   ./x run bench/soak.js [MINUTES]
//
// Run `./x bench startup` once first, which installs Express and wrk. The status is 1 if anything keeps growing.
const { execFile, execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');

const FIXTURES = path.join(__dirname, '../tests/cases/hardening/fixtures');
const COUNTS = { timers: 1_000_000, sockets: 1_000_000, resets: 40_000, workers: 1000, contexts: 10_000 };
const ALLOWED_GROWTH = 1.25;
const minutes = Number(process.argv[2] ?? 10);

const start = (...args) => spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
const megabytesOf = ({ pid }) => /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1] >> 10;

/** Compares the peaks of the two halves, since the collector makes single samples rise and fall. */
function report(name, samples) {
  const half = samples.length >> 1;
  const isFlat = Math.max(...samples.slice(half)) <= Math.max(...samples.slice(0, half)) * ALLOWED_GROWTH;
  console.log(`${name}: ${samples.join(' ')} MB, ${isFlat ? 'flat' : 'GROWING'}`);
  if (!isFlat) process.exitCode = 1;
}

function churn(kind, count) {
  const output = execFileSync(process.execPath, [`${FIXTURES}/churn.js`, kind, count]);
  report(`${count} ${kind}`, JSON.parse(output));
}

async function churnNodes() {
  const page = start(`${FIXTURES}/nodes.html`);
  const samples = [];
  page.stdout.on('data', () => samples.push(megabytesOf(page)));
  await once(page, 'close');
  report('1000000 DOM nodes', samples);
}

async function soakExpress(name, ...command) {
  const server = start(...command, `${__dirname}/servers/express-hello.js`);
  const [port] = await once(server.stdout, 'data');
  const load = ['-t1', '-c64', `-d${Math.ceil(minutes * 6)}s`, `http://127.0.0.1:${Number(port)}/`];
  const samples = [];
  let requests = 0;
  try {
    while (samples.length < 10) {
      requests += Number(/(\d+) requests in/.exec((await promisify(execFile)('wrk', load)).stdout)[1]);
      samples.push(megabytesOf(server));
    }
    report(`${name} for ${minutes} minutes, ${requests} requests`, samples);
  } finally {
    server.kill('SIGKILL');
  }
}

for (const [kind, count] of Object.entries(COUNTS)) churn(kind, count);
churnNodes().then(() => Promise.all([soakExpress('Express'), soakExpress('Express under explain', 'explain')]));
