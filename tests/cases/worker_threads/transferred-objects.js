// Streams, abort signals and file handles can be transferred, and a DOMException and the environment cloned.
const fs = require('node:fs/promises');
const { transferableAbortController } = require('node:util');

const move = (value) => structuredClone({ inside: [value] }, { transfer: [value] }).inside[0];

async function main() {
  const alive = setInterval(() => {}, 1000);
  const source = ReadableStream.from(['a', 'b']);
  const upper = move(
    new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk.toUpperCase()) }),
  );
  console.log(await Array.fromAsync(move(source).pipeThrough(upper)));
  const broken = move(new ReadableStream({ pull: (controller) => controller.error('broken') }));
  console.log(
    await broken
      .getReader()
      .read()
      .catch((reason) => reason),
  );

  const controller = transferableAbortController();
  const signal = move(controller.signal);
  controller.abort('enough');
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
  console.log(signal.reason);

  const file = await fs.open(__filename);
  const moved = move(file);
  console.log(file.fd, (await moved.readFile('utf8')).slice(0, 10));
  await moved.close();

  const copy = structuredClone(new DOMException('late', 'TimeoutError'));
  console.log(
    copy instanceof DOMException,
    copy.name,
    copy.message,
    structuredClone(process.env).PATH === process.env.PATH,
  );
  clearInterval(alive);
}
main();
