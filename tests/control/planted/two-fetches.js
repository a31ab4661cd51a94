const output = document.querySelector('output');
let latest;

async function show(file) {
  latest = file;
  const text = await (await fetch(file)).text();
  if (file === latest || !('fixed' in document.body.dataset)) output.textContent = text;
}

const first = show('cache.js');
setTimeout(async () => {
  await Promise.all([first, show('suite.js')]);
  if (!output.textContent.startsWith('// The tests')) throw new Error('the older answer is shown');
}, 50);
