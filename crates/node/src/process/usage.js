// Time, memory and other resources that the process uses.

const natives = native('process');
const { now } = native('clock');
const { validateArray, validateNumber, validateObject } = require('runtime/validate');

const USAGE_FIELDS = `userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault
  majorPageFault swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches
  involuntaryContextSwitches`;

exports.hrtime = function hrtime(since) {
  const time = natives.hrtimeParts();
  if (since === undefined) return time;
  validateArray(since, 'time');
  if (since.length !== 2) throw require('runtime/errors').outOfRange('time', 2, since.length);
  const nanos = time[1] - since[1];
  return nanos < 0 ? [time[0] - since[0] - 1, nanos + 1e9] : [time[0] - since[0], nanos];
};
exports.hrtime.bigint = () => natives.hrtime();

exports.uptime = () => now() / 1000;

function cpuTimes(ofThread, since) {
  const [user, system] = natives.resourceUsage(ofThread);
  if (!since) return { user, system };
  validateObject(since, 'prevValue');
  for (const field of ['user', 'system']) {
    validateNumber(since[field], `prevValue.${field}`);
    if (!(since[field] >= 0 && since[field] <= Number.MAX_SAFE_INTEGER)) {
      throw require('runtime/errors').invalidArgValue(`prevValue.${field}`, since[field], undefined, RangeError);
    }
  }
  return { user: user - since.user, system: system - since.system };
}

exports.cpuUsage = (since) => cpuTimes(false, since);
exports.threadCpuUsage = (since) => cpuTimes(true, since);

exports.resourceUsage = () => {
  const values = natives.resourceUsage(false);
  return Object.fromEntries(USAGE_FIELDS.split(/\s+/).map((name, index) => [name, values[index]]));
};

// The engine counts what buffers hold together with long strings and elements, so `arrayBuffers` is an upper bound.
exports.memoryUsage = function memoryUsage() {
  const [heapUsed, heapTotal, , , external] = natives.heapStatistics();
  return { rss: natives.residentBytes(), heapTotal, heapUsed, external, arrayBuffers: external };
};
exports.memoryUsage.rss = () => natives.residentBytes();

exports.constrainedMemory = () => natives.memoryAllowance()?.[0] ?? 0;

exports.availableMemory = () => {
  const [limit, used] = natives.memoryAllowance() ?? [Infinity, 0];
  return Math.min(Math.max(0, limit - used), require('node/os').freemem());
};

exports.getActiveResourcesInfo = () => natives.activeResources();
