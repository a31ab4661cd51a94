const error = new DOMException('gone', 'NotFoundError');
console.log(`${error}`, error.code, error instanceof Error, Error.isError(error), Object.keys(error));
console.log(error.stack.split('\n')[0], Object.prototype.toString.call(error), DOMException.DATA_CLONE_ERR);
console.log(new DOMException().name, new DOMException('', { name: 'Custom', cause: 1 }).cause);
const quota = new QuotaExceededError('full', { quota: 1, requested: 2 });
console.log(quota.name, quota.code, quota.quota, quota.requested, quota instanceof DOMException);
