// Measures `gyre explore` and `--replay` on the races in tests/control/races. It takes minutes, so no test runs it.
//
//   ./x run bench/races.js [--seeds N] [--replays N] [--twin-runs N] [NAME...]
//
// A hunt starts at each of N seeds and has 25 runs. The rate is hunts that succeeded over the runs that all made.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');

const RUNS_IN_A_HUNT = 25;
const folder = path.join(__dirname, '../tests/control/races');
const count = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: count('20'), replays: count('100'), 'twin-runs': count('1000') },
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-races-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
const schedule = path.join(scratch, 'schedule.json');

const gyre = (...words) => spawnSync(process.execPath, words.map(String), { cwd: folder, encoding: 'utf8' });
const explore = (file, seed, runs) => gyre('explore', '--seed', seed, '--runs', runs, '--save', schedule, file);
const times = (length, action) => Array.from({ length: Number(length) }, (_, index) => action(index));

/** The number of the run that found it, if one did. */
function hunt(file, index) {
  const found = /found a race in run (\d+)/.exec(explore(file, 1 + index * RUNS_IN_A_HUNT, RUNS_IN_A_HUNT).stderr);
  return found ? Number(found[1]) : undefined;
}

function replays(file) {
  const { status, stderr } = gyre('--replay', schedule, file);
  return status === 1 && stderr.startsWith('FAIL') && !stderr.includes('diverges');
}

function measure(name) {
  const hunts = times(values.seeds, (index) => hunt(`${name}.js`, index));
  const found = hunts.filter(Boolean).length;
  const runs = hunts.reduce((sum, run) => sum + (run ?? RUNS_IN_A_HUNT), 0);
  const replayed = times(values.replays, () => replays(`${name}.js`)).filter(Boolean).length;
  const start = performance.now();
  const twinPasses = explore(`${name}.fixed.js`, 1, values['twin-runs']).status === 0;
  const perSecond = (values['twin-runs'] * 1000) / (performance.now() - start);
  if (found < hunts.length || replayed < values.replays || !twinPasses) process.exitCode = 1;
  const twin = twinPasses ? `passes ${values['twin-runs']} | ${perSecond.toFixed(0)}` : 'FAILS | -';
  const hunted = `${found}/${hunts.length} | ${Math.max(...hunts.filter(Boolean), 0)} | ${Math.round((100 * found) / runs)}%`;
  console.log(`| ${name} | ${hunted} | ${replayed}/${values.replays} | ${twin} |`);
}

const names = fs.readdirSync(folder).flatMap((file) => /^(.*)\.fixed\.js$/.exec(file)?.[1] ?? []);
console.log('| Race | Found | Most runs | Rate | Replays | Fixed twin | Runs a second |');
console.log('|---|---|---|---|---|---|---|');
for (const name of names) if (positionals.length === 0 || positionals.includes(name)) measure(name);
