const { inMicrotasks, note, outcome, run } = require('../stream/fixtures/trace');

function writerOf(sink, strategy) {
  const steps = {
    write: (chunk) => void note('write', chunk),
    close: () => void note('close'),
    abort: (reason) => void note('abort', reason),
  };
  const writer = new WritableStream({ ...steps, ...sink }, strategy).getWriter();
  outcome('closed', writer.closed);
  for (const chunk of 'ab') outcome(`wrote ${chunk}`, writer.write(chunk));
  note('desiredSize', writer.desiredSize);
  outcome('ready', writer.ready);
  return writer;
}

run(inMicrotasks, {
  writes: () => writerOf(),
  close: () => outcome('close', writerOf({ async write() {} }).close()),
  'write fails': () => outcome('close', writerOf({ write: () => Promise.reject(new Error('full')) }).close()),
  'close fails': () =>
    outcome(
      'close',
      writerOf({
        close() {
          throw new Error('stuck');
        },
      }).close(),
    ),
  'start fails': () => writerOf({ start: () => Promise.reject(new Error('cold')) }),
  abort: () => outcome('aborted', writerOf().abort('why')),
  'abort during a write'() {
    const writer = writerOf({
      write(_chunk, { signal }) {
        outcome('aborted', writer.abort('why'));
        note('signal', signal.reason);
      },
    });
  },
  'invalid size': () => writerOf({}, { size: () => -1 }),
  release: () => writerOf().releaseLock(),
});
