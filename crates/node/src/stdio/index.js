// The standard streams, made on first use. Until then, text goes straight to the descriptor.

const { print } = native('stdio');

let writeToDescriptor = print;

const streams = [undefined, undefined, undefined];
const makers = [];

function getStream(fd) {
  streams[fd] ??= (makers[fd] ?? require('node/stdio/streams').createStream)(fd);
  return streams[fd];
}

/** Another thread could learn through shared memory that a line was printed, and find that it has not been written. */
function stopHoldingLines() {
  writeToDescriptor = native('stdio').writeText;
}

/** A worker has streams of its own. If one does not lead to the descriptor, the console has to use it from the start. */
function redirect(fd, leadsElsewhere, makeStream) {
  makers[fd] = makeStream;
  stopHoldingLines();
  if (leadsElsewhere) getStream(fd);
}

/** Writes as the console does: a failure is no error unless the stream has a listener for it. */
function writeText(fd, text) {
  if (streams[fd] === undefined) writeToDescriptor(fd, text);
  else require('node/stdio/quiet').writeQuietly(fd === 1 ? process.stdout : process.stderr, text);
}

/** Waits until the kernel has everything that was written. To be called last before the process ends. */
function flush() {
  if (makers.length === 0 && (streams[1] ?? streams[2]))
    require('node/stdio/streams').flushStreams([streams[1], streams[2]]);
}

module.exports = {
  flush,
  getStderr: () => getStream(2),
  getStdin: () => getStream(0),
  getStdout: () => getStream(1),
  mayHold: () => writeToDescriptor === print,
  openedStream: (fd) => streams[fd],
  redirect,
  stopHoldingLines,
  writeText,
};
