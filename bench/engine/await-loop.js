// Awaits a small async function in a tight loop.
'use strict';
const N = Math.max(1, Math.round(10000000 * Number(process.argv[2] || 1)));
async function mix(h, i) {
  return (Math.imul(h, 31) + i) | 0;
}
(async () => {
  let h = 1;
  for (let i = 0; i < N; i++) h = await mix(h, i);
  console.log('await-loop', N, h >>> 0);
})();
