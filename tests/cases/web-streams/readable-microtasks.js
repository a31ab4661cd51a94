const { inMicrotasks, note, outcome, run } = require('../stream/fixtures/trace');

function counting(limit, strategy, extra) {
  let n = 0;
  const pull = (controller) => note('pull') && (n < limit ? controller.enqueue(++n) : controller.close());
  return new ReadableStream({ pull, cancel: (reason) => void note('cancel', reason), ...extra }, strategy);
}
function read(stream, count) {
  const reader = stream.getReader();
  outcome('closed', reader.closed);
  for (let i = 0; i < count; i++) outcome('read', reader.read());
  return reader;
}

run(inMicrotasks, {
  'fills its queue': () => counting(5, { highWaterMark: 2 }),
  reads: () => read(counting(2), 3),
  'asynchronous start': () => read(counting(1, {}, { async start() {} }), 2),
  'pull throws': () =>
    read(
      counting(
        1,
        {},
        {
          pull() {
            throw new Error('dry');
          },
        },
      ),
      1,
    ),
  cancel: () => outcome('canceled', read(counting(1), 1).cancel('why')),
  release: () => read(counting(1), 1).releaseLock(),
  async iteration() {
    for await (const n of counting(3)) if (note('got', n) && n === 2) break;
    note('left');
  },
  'overlapping next'() {
    const iterator = counting(2).values();
    for (const name of 'abc') outcome(name, iterator.next());
  },
  from: () => read(ReadableStream.from([1, Promise.resolve(2)]), 3),
  'from a generator': () =>
    read(
      ReadableStream.from(
        (async function* () {
          yield 1;
        })(),
      ),
      2,
    ),
});
