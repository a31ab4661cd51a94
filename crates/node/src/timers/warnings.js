// Warnings about delays that no timer can have.

const given = new Set();

function kindOf(delay) {
  if (delay > 0) return ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer'];
  return delay < 0 ? ['TimeoutNegativeWarning', 'is a negative number'] : ['TimeoutNaNWarning', 'is not a number'];
}

/** An overflow is reported every time, the others once. */
exports.warnOfDelay = (delay) => {
  const [type, fault] = kindOf(delay);
  if (given.has(type)) return;
  if (!(delay > 0)) given.add(type);
  process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, type);
};
