// process.stdout or stderr when it is a file. A write with no callback may join a burst: see burst.rs.

const { mayHold } = require('node/stdio');
const { isMuffler } = require('node/stdio/quiet');
const { Writable } = require('node/stream');
const { ignore } = require('node/stream/writing');
const { takeHeldFailure, writeBytes, writeOrHold } = native('stdio');

const errorOf = (errno) => require('runtime/errors/system').fileError(errno, 'write');

exports.createFileOutput = (fd) => {
  let isCheckDue = false;

  /** Comes in the tick in which the failure of an immediate write would be reported. */
  function checkHeldWrites() {
    isCheckDue = false;
    const errno = takeHeldFailure(fd);
    if (errno !== 0) stream.destroy(errorOf(errno));
  }

  const stream = new Writable({
    write(chunk, _encoding, callback) {
      const { writecb } = stream._writableState;
      const isUnwatched = writecb === ignore || (writecb !== null && isMuffler(writecb));
      const errno = isUnwatched && mayHold() ? writeOrHold(fd, chunk) : writeBytes(fd, chunk);
      if (errno === undefined && writecb === ignore && !isCheckDue) {
        isCheckDue = true;
        process.nextTick(checkHeldWrites);
      }
      callback(errno ? errorOf(errno) : null);
    },
  });
  stream.destroySoon = stream.destroy;
  return stream;
};
