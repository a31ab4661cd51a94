// Timers of one duration share a list. When several are overdue, a list is emptied before the next is begun.
const work = (ms) => {
  for (const end = performance.now() + ms; performance.now() < end;);
};

setTimeout(() => console.log('the 10 ms timer, due at 10'), 10);
setTimeout(() => console.log('the 15 ms timer, due at 15'), 15);
work(20);
setTimeout(() => console.log('the second 10 ms timer, due at 30'), 10);
work(20);
