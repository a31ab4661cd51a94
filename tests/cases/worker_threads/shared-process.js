// A worker can share the environment and be reached by its id, and may not change the process.
const { once } = require('node:events');
const { SHARE_ENV, Worker, isMainThread, parentPort, postMessageToThread } = require('node:worker_threads');

async function main() {
  const worker = new Worker(__filename, { env: SHARE_ENV });
  await once(worker, 'message');
  process.env.FROM_MAIN = 'late';
  const answer = once(process, 'workerMessage');
  await postMessageToThread(worker.threadId, 'question');
  const [report, from] = await answer;
  console.log(
    report,
    from === worker.threadId,
    process.env.FROM_WORKER,
    Object.keys(process.env).includes('FROM_WORKER'),
  );
  for (const id of [0, 999]) console.log(await postMessageToThread(id, '').catch((error) => error.code));
  worker.postMessage('leave');
}

function work() {
  process.on('workerMessage', (value, from) => {
    process.env.FROM_WORKER = 'set';
    try {
      process.umask(0);
    } catch (error) {
      postMessageToThread(from, [value, process.env.FROM_MAIN, error.code, process.chdir.disabled]);
    }
  });
  parentPort.once('message', () => {}).postMessage('ready');
}

if (isMainThread) main();
else work();
