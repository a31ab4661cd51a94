// A worker's standard streams.

const Readable = require('node/stream/readable');
const Writable = require('node/stream/writable');

/** Sends each chunk over `link` as `[fd, bytes]`, and the end as `[fd, null]`. */
exports.sendingStream = (link, fd) =>
  new Writable({
    write(chunk, _, done) {
      link.post([fd, new Uint8Array(chunk)], undefined);
      done();
    },
    final(done) {
      if (fd === 0) link.post([fd, null], undefined);
      done();
    },
  });

/** `onRead` is called when the stream wants data. */
exports.receivingStream = (onRead = () => {}) => new Readable({ read: onRead });

/** Writes to the process's own descriptor, with no detour through the parent's loop. */
exports.directStream = (fd) =>
  new Writable({
    write(chunk, _, done) {
      native('stdio').writeBytes(fd, chunk);
      done();
    },
  });
