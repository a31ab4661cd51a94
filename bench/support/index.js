// What the workloads of `modules` share.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

/** A count, multiplied by the scale on the command line. */
exports.scaled = (count) => Math.max(1, Math.round(count * Number(process.argv[2] || 1)));

exports.scratchFolder = () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'workload-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  return folder;
};

/** Text that compresses about as well as a log does. */
exports.logText = (bytes) => {
  const lines = Array.from(
    { length: 2000 },
    (_, i) => `GET /items/${(i * 7919) % 10007} ${200 + (i % 5)} ${i * 31}ms\n`,
  );
  return Buffer.alloc(bytes, lines.join(''));
};
