// A cloned QuotaExceededError keeps its class and its amounts. A DOMException of that name stays what it is.
for (const error of [
  new QuotaExceededError('full', { quota: 1, requested: 2 }),
  new QuotaExceededError('full'),
  new DOMException('full', 'QuotaExceededError'),
]) {
  const copy = structuredClone(error);
  console.log(copy.constructor.name, copy.message, copy.quota, copy.requested);
}
