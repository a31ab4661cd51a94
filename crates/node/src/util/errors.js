// Errors that several of Node's modules raise, and pages never do.

const { codedError } = require('runtime/errors');
const { errnoMessage, errnoName } = require('runtime/errors/system');

class SystemError extends Error {}
Object.defineProperty(SystemError.prototype, 'name', { value: 'SystemError', writable: true, configurable: true });

/** `details` has `errno` and `syscall`, and perhaps a `path` and its own `code` and `message` for that errno. */
function systemError(code, summary, details) {
  const { errno, syscall, path } = details;
  const info = details.code ? details : { errno, code: errnoName(errno), message: errnoMessage(errno), syscall };
  const message = `${summary}: ${syscall} returned ${info.code} (${info.message})${path === undefined ? '' : ` ${path}`}`;
  return Object.assign(
    codedError(SystemError, code, message),
    { info, errno, syscall },
    path !== undefined && { path },
  );
}

function incompatibleOptions(first, second) {
  const message = `Option "${first}" cannot be used in combination with option "${second}"`;
  return codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

const blockedAddress = (address) => codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);

module.exports = { blockedAddress, incompatibleOptions, systemError };
