// Counts on a zero timer from the entry script beating an immediate.
let isReady = false;
const check = () => (process.exitCode = isReady ? 0 : 3);
setTimeout(() => {
  isReady = true;
  if (process.env.FIXED) setImmediate(check);
});
if (!process.env.FIXED) setImmediate(check);
