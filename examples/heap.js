// A call's frame is gone when it returns, but what it made lives on in the heap while a callback can reach it.
function remindLater() {
  const note = { text: 'made in a call that has returned' };
  setTimeout(() => console.log(note.text), 0);
}
remindLater();

// The stack is small. The same depth, one callback at a time, needs none of it.
const DEPTH = 1_000_000;
const recurse = (depth) => (depth < DEPTH ? 1 + recurse(depth + 1) : 0);
try {
  recurse(0);
} catch (error) {
  console.log('a million nested calls:', error.name);
}
const step = (depth) => (depth < DEPTH ? process.nextTick(step, depth + 1) : console.log('a million ticks: fine'));
step(0);
