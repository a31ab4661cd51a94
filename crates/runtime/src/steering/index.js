// Puts what the engine would take from the machine under a steering host, in one realm.

const { hasWorkers, isSeeded, passTime, random } = native('steering');
const { now } = native('clock');

function steerSleeps(atomics) {
  const reallyWait = atomics.wait;
  atomics.wait = {
    wait(array, index, value, timeout) {
      if (typeof timeout !== 'number' || !Number.isFinite(timeout)) return reallyWait(array, index, value, timeout);
      const end = now() + timeout;
      // With no other thread to notify it, the wait can only time out.
      const outcome = reallyWait(array, index, value, hasWorkers() ? timeout : 0);
      if (outcome === 'timed-out') passTime(end - now());
      return outcome;
    },
  }.wait;
}

exports.prepareRealm = (global) => {
  if (isSeeded()) global.Math.random = random;
  steerSleeps(global.Atomics);
};
