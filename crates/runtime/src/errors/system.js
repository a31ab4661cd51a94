// Errors from the operating system, in the three shapes that Node gives them. `errno` is negative, as in libuv.

const { errnoName, errnoMessage } = native('errors');

function withDetails(message, errno, syscall) {
  const error = new Error(message);
  error.errno = errno;
  error.code = errnoName(errno);
  error.syscall = syscall;
  return error;
}

/** `ENOENT: no such file or directory, rename 'a' -> 'b'` */
function fileError(errno, syscall, path, dest) {
  const from = path === undefined ? '' : ` '${path}'`;
  const to = dest === undefined ? '' : ` -> '${dest}'`;
  const error = withDetails(`${errnoName(errno)}: ${errnoMessage(errno)}, ${syscall}${from}${to}`, errno, syscall);
  if (path !== undefined) error.path = path;
  if (dest !== undefined) error.dest = dest;
  return error;
}

/** `write EPIPE` */
function errnoError(errno, syscall, detail) {
  return withDetails(`${syscall} ${errnoName(errno)}${detail ? ` ${detail}` : ''}`, errno, syscall);
}

/** `connect ECONNREFUSED 127.0.0.1:80` */
function addressError(errno, syscall, address, port) {
  const error = errnoError(errno, syscall, port > 0 ? `${address}:${port}` : address);
  error.address = address;
  if (port) error.port = port;
  return error;
}

module.exports = { addressError, errnoError, errnoMessage, errnoName, fileError };
