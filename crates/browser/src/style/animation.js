// Animation and the document's timeline: https://drafts.csswg.org/web-animations-1/#animations

const { EventTarget, defineEventHandlers, fire } = require('browser/events/target');
const { checkpointIfIdle } = require('browser/loop');
const { STEP, atStep, currentFrame } = require('browser/loop/rendering');
const { defineAccessor, domError } = require('browser/realm/idl');
const { KeyframeEffect, effects } = require('browser/style/effect');
const { changes } = require('browser/tree/records');
const { createSlot, defineInterface } = require('runtime/interface');

const { enqueueMicrotask } = native('context');

const players = createSlot('Animation');
/** Those that are not idle, oldest first, unless they have finished and left no trace. */
const live = new Set();
const events = [];
let lastReading = 0;

/** Between frames it stands still until the microtasks of whoever read it have run. */
function timelineTime() {
  if (currentFrame() !== null) return currentFrame();
  if (lastReading === 0) {
    lastReading = native('clock').now();
    enqueueMicrotask(() => {
      lastReading = 0;
    });
  }
  return lastReading;
}

/** https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events */
function updateAnimations() {
  for (const player of Array.from(live)) player.tick();
  checkpointIfIdle();
  for (const [object, type, init] of events.splice(0)) fire(object, type, init, 'AnimationPlaybackEvent');
}

const requestUpdate = () => atStep(STEP.animations, updateAnimations);

function settled(resolvers, method, value) {
  resolvers.isSettled = true;
  resolvers[method](value);
  if (method === 'reject') native('introspect').markHandled(resolvers.promise);
}

class Player {
  startTime = null;
  holdTime = null;
  rate = 1;
  /** 'play' or 'pause', until the next frame. */
  pending = null;
  ready = Promise.withResolvers();
  finished = Promise.withResolvers();

  constructor(object, effectObject) {
    Object.assign(this, { object, effectObject, effect: effectObject && effects.of(effectObject) });
    if (this.effect) this.effect.player = this;
    settled(this.ready, 'resolve', object);
  }

  get endTime() {
    return this.effect?.endTime ?? 0;
  }

  get currentTime() {
    return this.holdTime ?? (this.startTime === null ? null : (timelineTime() - this.startTime) * this.rate);
  }

  get playState() {
    const time = this.currentTime;
    if (time === null && this.pending === null) return 'idle';
    if (this.pending === 'pause' || (this.startTime === null && this.pending !== 'play')) return 'paused';
    return (this.rate > 0 && time >= this.endTime) || (this.rate < 0 && time <= 0) ? 'finished' : 'running';
  }

  #startAt(time) {
    this.startTime = timelineTime() - (this.rate === 0 ? 0 : time / this.rate);
    this.holdTime = this.rate === 0 ? time : null;
  }

  seek(time) {
    if (this.startTime === null) this.holdTime = time;
    else this.#startAt(time);
    this.update(false, true);
  }

  /** Holds the time until the next frame, from which `task` counts. */
  #begin(task, time) {
    if (this.pending === null) this.ready = Promise.withResolvers();
    Object.assign(this, { pending: task, holdTime: time, startTime: null });
    this.update(false, true);
  }

  #rewound() {
    if (this.rate < 0 && this.endTime === Number.POSITIVE_INFINITY)
      throw domError('InvalidStateError', 'An endless animation cannot play backwards.');
    return this.rate < 0 ? this.endTime : 0;
  }

  play() {
    const time = this.currentTime;
    const isOutside =
      time === null || (this.rate < 0 ? time <= 0 || time > this.endTime : time < 0 || time >= this.endTime);
    if (isOutside || this.playState === 'paused') this.#begin('play', isOutside ? this.#rewound() : time);
  }

  pause() {
    if (this.playState !== 'paused') this.#begin('pause', this.currentTime ?? this.#rewound());
  }

  #becomeReady() {
    if (this.pending !== null) settled(this.ready, 'resolve', this.object);
    this.pending = null;
  }

  setStartTime(startTime) {
    Object.assign(this, { holdTime: startTime === null ? this.currentTime : null, startTime });
    this.#becomeReady();
    this.update(false, true);
  }

  finish() {
    if (this.rate === 0 || (this.rate > 0 && this.endTime === Number.POSITIVE_INFINITY))
      throw domError('InvalidStateError', 'This animation has no end to go to.');
    this.#startAt(this.rate > 0 ? this.endTime : 0);
    this.holdTime = this.rate > 0 ? this.endTime : 0;
    this.#becomeReady();
    this.update(true, true);
  }

  cancel() {
    if (this.playState === 'idle') return;
    for (const name of ['ready', 'finished']) {
      if (!this[name].isSettled) settled(this[name], 'reject', domError('AbortError', 'The user aborted a request.'));
      this[name] = Promise.withResolvers();
    }
    settled(this.ready, 'resolve', this.object);
    Object.assign(this, { pending: null, holdTime: null, startTime: null });
    this.#queueEvent('cancel');
    this.update(false);
  }

  tick() {
    if (this.pending === 'play') this.#startAt(this.holdTime);
    this.#becomeReady();
    this.update(false);
  }

  #queueEvent(type) {
    events.push([this.object, type, { currentTime: this.currentTime, timelineTime: timelineTime() }]);
    requestUpdate();
  }

  #announceFinish() {
    if (this.playState !== 'finished' || this.finished.isSettled) return;
    settled(this.finished, 'resolve', this.object);
    this.#queueEvent('finish');
  }

  /** https://drafts.csswg.org/web-animations-1/#update-an-animations-finished-state */
  update(isSynchronous, didSeek = false) {
    const isPastEnd = this.playState === 'finished';
    if (isPastEnd && this.startTime !== null)
      this.holdTime ??= didSeek ? this.currentTime : this.rate > 0 ? this.endTime : 0;
    if (!isPastEnd && this.startTime !== null && this.holdTime !== null) this.#startAt(this.holdTime);
    if (!isPastEnd && this.finished.isSettled) this.finished = Promise.withResolvers();
    if (isPastEnd && isSynchronous) this.#announceFinish();
    else if (isPastEnd && !this.finished.isSettled) enqueueMicrotask(() => this.#announceFinish());
    if (this.pending !== null || (this.playState === 'running' && this.rate !== 0)) requestUpdate();
    const isLive =
      this.playState !== 'idle' &&
      (!isPastEnd || this.pending !== null || (this.effect?.position.progress ?? null) !== null);
    const method = isLive ? 'add' : 'delete';
    live[method](this);
    this.effect?.target?.part('effects', () => new Set())[method](this.effect);
    // Sizes may have changed, though the tree has not.
    changes.version++;
  }
}

class DocumentTimeline {
  get currentTime() {
    return timelineTime();
  }
}
defineInterface(DocumentTimeline);

const timeline = new DocumentTimeline();

class Animation extends EventTarget {
  id = '';

  constructor(effect = null) {
    super();
    players.fill(this, new Player(this, effect));
  }

  reverse() {
    this.playbackRate = -this.playbackRate;
    this.play();
  }

  updatePlaybackRate(rate) {
    this.playbackRate = rate;
  }

  commitStyles() {
    const { target, tracks } = players.of(this).effect;
    for (const name of tracks.keys())
      target.object.style.setProperty(name, require('browser/style/cascade').styleOf(target, name));
  }
}

function setRate(player, rate) {
  const time = player.currentTime;
  player.rate = +rate;
  if (time !== null) player.seek(time);
}

const MEMBERS = {
  effect: [(player) => player.effectObject],
  timeline: [() => timeline],
  playState: [(player) => player.playState],
  pending: [(player) => player.pending !== null],
  ready: [(player) => player.ready.promise],
  finished: [(player) => player.finished.promise],
  startTime: [(player) => player.startTime, (player, time) => player.setStartTime(time === null ? null : +time)],
  currentTime: [(player) => player.currentTime, (player, time) => player.seek(+time)],
  playbackRate: [(player) => player.rate, setRate],
};
for (const [name, pair] of Object.entries(MEMBERS)) {
  const onPlayer = (action) =>
    function (value) {
      return action(players.of(this), value);
    };
  defineAccessor(Animation.prototype, name, ...pair.map(onPlayer));
}
for (const name of ['play', 'pause', 'finish', 'cancel']) {
  Animation.prototype[name] = function () {
    players.of(this)[name]();
  };
}
defineEventHandlers(Animation.prototype, 'cancel finish remove');
defineInterface(Animation);

function animate(element, keyframes, options) {
  const animation = new Animation(new KeyframeEffect(element.object, keyframes, options));
  animation.id = `${options?.id ?? ''}`;
  animation.play();
  return animation;
}

const animationsWhere = (isWanted) =>
  Array.from(live).flatMap(({ effect, object }) => (effect?.target && isWanted(effect.target) ? [object] : []));

module.exports = { Animation, DocumentTimeline, animate, animationsWhere, timeline };
