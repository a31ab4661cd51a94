// os.constants.

const [errno, signals, dlopen] = native('os')
  .constants()
  .map((pairs) => ({ __proto__: null, ...Object.fromEntries(pairs) }));

module.exports = {
  __proto__: null,
  UV_UDP_REUSEADDR: 4,
  dlopen,
  errno,
  signals: Object.freeze(signals),
  priority: {
    __proto__: null,
    PRIORITY_LOW: 19,
    PRIORITY_BELOW_NORMAL: 10,
    PRIORITY_NORMAL: 0,
    PRIORITY_ABOVE_NORMAL: -7,
    PRIORITY_HIGH: -14,
    PRIORITY_HIGHEST: -20,
  },
};
