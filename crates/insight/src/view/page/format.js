// Figures as text.

const count = (number) => number.toLocaleString('en');

exports.count = count;

exports.plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

exports.duration = (ms) => {
  if (ms >= 10000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Number(ms.toFixed(ms < 1 ? 2 : ms < 100 ? 1 : 0))} ms`;
};

exports.size = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
