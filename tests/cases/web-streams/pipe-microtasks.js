const { inMicrotasks, note, outcome, run } = require('../stream/fixtures/trace');

const source = (extra) => {
  let n = 0;
  const pull = (controller) => (n < 3 ? controller.enqueue(++n) : controller.close());
  return new ReadableStream({ pull, cancel: () => void note('cancel'), ...extra });
};
const sink = (extra) =>
  new WritableStream({
    write: (chunk) => void note('write', chunk),
    close: () => void note('close'),
    abort: () => void note('abort'),
    ...extra,
  });
const failing = () => Promise.reject(new Error('broken'));
const through = (transformer) =>
  outcome('piped', source().pipeThrough(new TransformStream(transformer)).pipeTo(sink()));

run(inMicrotasks, {
  pipe: () => outcome('piped', source().pipeTo(sink())),
  preventClose: () => outcome('piped', source().pipeTo(sink(), { preventClose: true })),
  'source fails': () => outcome('piped', source({ pull: failing }).pipeTo(sink())),
  'sink fails': () => outcome('piped', source().pipeTo(sink({ write: failing }))),
  identity: () => through({}),
  transform: () =>
    through({
      transform: async (n, controller) => controller.enqueue(n * 2),
      flush: (controller) => controller.enqueue(0),
    }),
  'transform fails': () => through({ transform: failing }),
  terminate: () => through({ transform: (_, controller) => controller.terminate() }),
  'output canceled'() {
    const { readable, writable } = new TransformStream({ cancel: (reason) => void note('transformer', reason) });
    outcome('write', writable.getWriter().write(1));
    outcome('canceled', readable.cancel('why'));
  },
});
