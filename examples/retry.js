// Backs off for 17 hours in all. With `gyre --virtual-time` it ends at once.
const start = Date.now();

function attempt(number) {
  console.log(`attempt ${number} after ${Math.round((Date.now() - start) / 60_000)} minutes`);
  if (number <= 10) setTimeout(attempt, 2 ** (number - 1) * 60_000, number + 1);
}

attempt(1);
