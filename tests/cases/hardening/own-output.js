// What gyre itself prints waits for a full pipe, and a closed one stops nothing. The answer is the right one.
const { run } = require('./fixtures/child.js');

const toFullDevice = 'exec "$@" 2>/dev/full';
console.log('--timeout:', run(['--timeout', '0.1', '-e', 'for (;;);'], { line: toFullDevice }).status);
console.log('a bad option:', run(['--no-such-option'], { line: toFullDevice }).status);

// The first process leaves the pipe non-blocking for the page, whose reader starts late.
const line = `{ "$1" -e 'process.stdout; process.kill(process.pid, 9)'; "$@"; } | { sleep 1; wc -c; }`;
const files = { 'page.js': `console.log('#'.repeat(999999))` };
console.log('bytes from a page:', run(['--browser', 'page.js'], { files, line }).stdout.trim());
