// A timeout that is moved far more often than it fires, as a connection's is at each message.
//
// Moving it later only notes the time. The one timer behind it, on firing early, is set again for what is left.

const { clearTimer, setTimer } = require('runtime/platform');

const { now } = native('clock');

const LONGEST_TIMER = 2 ** 31 - 1;

/** It does not keep the loop alive. */
class Deadline {
  constructor(onExpiry) {
    this.onExpiry = onExpiry;
    this.time = Infinity;
    this.timer = null;
    this.timerTime = Infinity;
  }

  set(delay) {
    this.time = now() + delay;
    if (this.time < this.timerTime) this.#setTimer(delay);
  }

  clear() {
    this.time = Infinity;
  }

  /** Also lets go of the timer. */
  dispose() {
    this.clear();
    this.#dropTimer();
  }

  #dropTimer() {
    if (this.timer !== null) clearTimer(this.timer);
    this.timer = null;
    this.timerTime = Infinity;
  }

  #setTimer(delay) {
    this.#dropTimer();
    this.timerTime = this.time;
    this.timer = setTimer(() => this.#check(), Math.min(delay, LONGEST_TIMER), { ref: false });
  }

  #check() {
    this.timer = null;
    this.timerTime = Infinity;
    const left = this.time - now();
    if (left < 1) {
      this.clear();
      this.onExpiry();
    } else if (left < Infinity) this.#setTimer(left);
  }
}

module.exports = { Deadline };
