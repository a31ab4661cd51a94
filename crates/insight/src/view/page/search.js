// Finding things in the run's sorted lists.

/** How many items at the start of `list` pass `test`. */
exports.countWhile = (list, test) => {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
};

/** Those of `stays` that have begun by `time` and not ended. They are sorted by `from`. */
exports.presentAt = (stays, time) => {
  const present = [];
  for (const stay of stays) {
    if (stay.from > time) break;
    if (stay.to > time) present.push(stay);
  }
  return present;
};
