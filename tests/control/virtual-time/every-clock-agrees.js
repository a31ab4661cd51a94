// Date, Temporal, Intl and a vm context follow the clock too, and a synchronous sleep moves it.
const vm = require('node:vm');

const year = new Intl.DateTimeFormat('en', { year: 'numeric', timeZone: 'UTC' });
const clocks = () => [Date.now(), Temporal.Now.instant().epochMilliseconds, vm.runInNewContext('Date.now()')];
const [before, firstYear] = [clocks(), Number(year.format())];
const DAY = 86_400_000;

Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, DAY);
let days = 1;
const daily = setInterval(() => {
  if (++days < 1461) return;
  clearInterval(daily);
  console.log(...clocks().map((now, i) => Math.round((now - before[i]) / DAY)), Number(year.format()) - firstYear);
}, DAY);
