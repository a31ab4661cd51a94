const report = require('../stream/fixtures/report');

const bytes = (source) => new ReadableStream({ type: 'bytes', ...source });
const queued = (...chunks) =>
  bytes({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(Uint8Array.from(chunk));
      controller.close();
    },
  });
function oneByteAtATime(limit, extra) {
  let n = 0;
  function pull(controller) {
    const { byobRequest } = controller;
    if (n === limit) controller.close();
    else byobRequest.view[0] = n + 1;
    byobRequest.respond(n++ === limit ? 0 : 1);
  }
  return bytes({ pull, ...extra });
}
const byob = (stream) => stream.getReader({ mode: 'byob' });

report({
  async 'across chunks'() {
    const reader = byob(queued([1, 2, 3], [4, 5]));
    return [
      await reader.read(new Uint16Array(4)),
      await reader.read(Buffer.alloc(4)),
      await reader.read(new Uint8Array(1)),
    ];
  },
  async 'buffer is taken'() {
    const view = new Uint8Array(2);
    await byob(queued([1])).read(view);
    return view.buffer.detached;
  },
  min: () => byob(oneByteAtATime(5)).read(new Uint8Array(8), { min: 3 }),
  'closed before min': () => byob(oneByteAtATime(2)).read(new Uint8Array(8), { min: 3 }),
  'half an element': () => byob(queued([1])).read(new Uint16Array(1)),
  autoAllocate: () => Array.fromAsync(oneByteAtATime(2, { autoAllocateChunkSize: 4 })),
  async 'answer outlives its reader'() {
    let controller;
    const stream = bytes({
      start: (given) => {
        controller = given;
      },
    });
    const first = byob(stream);
    first.read(new Uint8Array(4)).catch((error) => console.log(error.message));
    first.releaseLock();
    const pending = stream.getReader().read();
    controller.enqueue(Uint8Array.of(9));
    return pending;
  },
  async tee() {
    const [left, right] = queued([1, 2, 3], [4]).tee();
    return [await byob(left).read(new Uint8Array(2)), await Array.fromAsync(right)];
  },
  'empty view': () => byob(queued()).read(new Uint8Array(0)),
  'not a byte stream': () => byob(new ReadableStream()),
});
