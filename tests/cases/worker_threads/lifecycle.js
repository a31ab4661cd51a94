// Workers get their data, streams and environment, and end in each of the ways that they can.
const { once } = require('node:events');
const { text } = require('node:stream/consumers');
const { BroadcastChannel, Worker, setEnvironmentData } = require('node:worker_threads');

async function watch(label, source, options, drive) {
  const worker = new Worker(`const threads = require('node:worker_threads'); ${source}`, { eval: true, ...options });
  const seen = [];
  worker.on('message', (value) => seen.push(value));
  worker.on('error', (error) => seen.push(`${error.name} ${error.message} ${error.code}`));
  const exit = new Promise((resolve) => worker.on('exit', resolve));
  seen.push(await drive?.(worker));
  console.log(label, await exit, seen.filter(Boolean), worker.threadId);
}

(async () => {
  setEnvironmentData('key', 'inherited');
  const facts =
    '[threads.workerData, threads.isMainThread, threads.getEnvironmentData("key"), process.env, process.argv.slice(2)]';
  await watch('data', `threads.parentPort.postMessage(JSON.stringify(${facts}))`, {
    workerData: { n: 1 },
    env: { A: 'b' },
    argv: [3],
  });
  await watch('throws', 'throw Object.assign(new TypeError("bad"), { code: "E_BAD" })');
  await watch('exits', 'setTimeout(() => process.exit(5)); setInterval(() => {}, 1000)');
  const stop = (worker) => once(worker, 'message').then(() => worker.terminate());
  await watch('busy', 'threads.parentPort.postMessage("spinning"); for (;;);', {}, stop);
  await watch(
    'idle',
    'threads.parentPort.on("message", () => {}); threads.parentPort.postMessage("waiting")',
    {},
    stop,
  );
  await watch(
    'blocked',
    'threads.parentPort.postMessage("blocked"); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
    {},
    stop,
  );
  await watch(
    'streams',
    'console.log("first"); process.stdin.pipe(process.stdout)',
    { stdin: true, stdout: true },
    (worker) => {
      worker.stdin.end('second');
      return text(worker.stdout);
    },
  );
  const channel = new BroadcastChannel('news');
  await watch('broadcast', 'const c = new BroadcastChannel("news"); c.postMessage("extra"); c.close()', {}, () =>
    once(channel, 'message').then(([event]) => event.data),
  );
  channel.close();
  for (const make of [() => new Worker('relative.js'), () => new Worker('', { eval: true, execArgv: ['--no-such'] })]) {
    try {
      make();
    } catch (error) {
      console.log(error.code);
    }
  }
})();
