// A trace, report or viewer page that does not fit leaves the old file as it was, and no draft beside it.
// The answer is the right one; Node has no such commands.
const { run } = require('./fixtures/child.js');

for (const [command, option] of Object.entries({ trace: '-o', view: '-o', explain: '--json' })) {
  const { stdout, stderr } = run([command, option, 'result', 'app.js'], {
    files: { 'app.js': 'setImmediate(() => {});', result: 'old' },
    line: 'prlimit --fsize=100 "$@"; echo status $? $(head -c 9 result) $(ls -A)',
  });
  console.log(command, stdout.trim(), stderr.includes('cannot write result: File too large'));
}

// A search needs room for its runs. That the old schedule is never opened shows in a second name for it.
const RACE = 'setTimeout(() => process.exit(0)); setImmediate(() => process.exit(3));';
const { stdout } = run(['explore', '--save', 'result', 'app.js'], {
  files: { 'app.js': RACE, result: 'old' },
  line: 'ln result twin; "$@" >/dev/null; echo $(grep -c gyre_schedule result) $(cat twin) $(ls -A)',
});
console.log('explore', stdout.trim());
