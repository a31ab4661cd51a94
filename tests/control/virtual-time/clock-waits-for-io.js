// The clock does not jump to a deadline while real work that would beat it is in flight.
const deadline = setTimeout(() => console.log('timed out'), 30_000);
require('node:crypto').pbkdf2('a', 'b', 500000, 32, 'sha256', () => {
  require('node:fs').readFile(__filename, () => {
    clearTimeout(deadline);
    console.log('finished');
  });
});
