// In libuv's pool every job waits in one queue, so with one thread a quick stat waits for a slow hash.
process.env.UV_THREADPOOL_SIZE = '1';

require('node:crypto').pbkdf2('secret', 'salt', 100_000, 32, 'sha256', () => console.log('the hash'));
require('node:fs').stat(__filename, () => console.log('the stat'));
