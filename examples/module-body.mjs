// An ES module's body runs as a microtask, so the microtask queue is emptied before the first tick.
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
