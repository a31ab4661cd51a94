// Work that the engine finishes by itself comes back through the loop.
const ADD = 'AGFzbQEAAAABBwFgAn9/AX8DAgEABwcBA2FkZAAACgkBBwAgACABags=';

(async () => {
  const { instance } = await WebAssembly.instantiate(Buffer.from(ADD, 'base64'));
  console.log(instance.exports.add(2, 3));
  await WebAssembly.compile(new Uint8Array(3)).catch((error) => console.log(error.name));

  const cell = new Int32Array(new SharedArrayBuffer(4));
  const alive = setInterval(() => {}, 1000);
  console.log(await Atomics.waitAsync(cell, 0, 0, 5).value);
  const woken = Atomics.waitAsync(cell, 0, 0).value;
  Atomics.notify(cell, 0);
  console.log(await woken);
  clearInterval(alive);
  // A wait that nothing will end does not hold the process.
  Atomics.waitAsync(cell, 0, 0);
})();
