// A media element's playback (https://html.spec.whatwg.org/multipage/media.html#playing-the-media-resource), with
// events in Chromium's order. The position follows the loop's clock; a task is queued only while it moves.

const { fire } = require('browser/events/target');
const { SOURCE, cancelTask, queueTask } = require('browser/loop');
const activation = require('browser/loop/activation');
const { Loader, NETWORK } = require('browser/media/loader');
const { domError } = require('browser/realm/idl');

const { now } = native('clock');

const READY = { HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2, HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4 };
const TIMEUPDATE_MS = 250;

const unsupported = () => domError('NotSupportedError', 'The element has no supported sources.');

class Player {
  #tasks = new Set();
  /** The position in seconds, and the clock's reading when it was that, or null while it stands still. */
  #position = 0;
  #movingSince = null;
  #tick = null;
  #seekEnd = null;
  #playPromises = [];
  #mayAutoplay = true;
  #hasLoadedData = false;

  constructor(element) {
    this.element = element;
    this.loader = new Loader(this);
    /** `{ duration, width, height }` */
    this.resource = null;
    this.readyState = READY.HAVE_NOTHING;
    /** `{ message }` once loading has failed. */
    this.failure = null;
    this.isPaused = true;
    this.isSeeking = false;
    this.playbackRate = 1;
    this.defaultPlaybackRate = 1;
    this.volume = 1;
    this.isMuted = element.has('muted');
    this.preservesPitch = true;
    /** `[start, end]` pairs, in order and apart. */
    this.played = [];
  }

  /** `load()` cancels these tasks. */
  queue(steps, delayMs = 0) {
    const run = () => {
      this.#tasks.delete(task);
      if (this.element.document.isActive) steps();
    };
    const task = queueTask(SOURCE.media, run, delayMs);
    this.#tasks.add(task);
    return task;
  }

  #cancel(task) {
    if (this.#tasks.delete(task)) cancelTask(task);
  }

  announce(...types) {
    for (const type of types) this.queue(() => fire(this.element.object, type));
  }

  get position() {
    if (this.#movingSince === null) return this.#position;
    const moved = Math.round((now() - this.#movingSince) * this.playbackRate * 1e3) / 1e6;
    return Math.min(this.#position + moved, this.resource.duration);
  }

  get hasEnded() {
    return this.resource !== null && this.position >= this.resource.duration && !this.element.has('loop');
  }

  /** Without the user's activation, Chromium plays only a video that is muted. */
  get #isAllowed() {
    return activation.hasBeenActive || (this.element.name.html === 'video' && (this.isMuted || this.volume === 0));
  }

  load(isWanted) {
    const { networkState } = this.loader;
    for (const task of this.#tasks) this.#cancel(task);
    this.#rejectPlay(() => domError('AbortError', 'The play() request was interrupted by a new load request.'));
    if (networkState === NETWORK.NETWORK_LOADING || networkState === NETWORK.NETWORK_IDLE) this.announce('abort');
    if (networkState !== NETWORK.NETWORK_EMPTY) {
      this.announce('emptied');
      if (this.resource !== null) this.announce('timeupdate');
      this.#position = 0;
    }
    this.#movingSince = null;
    this.#mayAutoplay = true;
    this.#hasLoadedData = false;
    Object.assign(this, { resource: null, failure: null, isPaused: true, isSeeking: false, played: [] });
    this.readyState = READY.HAVE_NOTHING;
    this.setRate(this.defaultPlaybackRate);
    this.loader.start(isWanted);
  }

  accept(resource) {
    this.resource = resource;
    this.readyState = READY.HAVE_METADATA;
    this.announce('durationchange');
    if (this.element.name.html === 'video') this.announce('resize');
    this.announce('loadedmetadata');
    if (this.#position > 0) this.seek(this.#position);
    else this.#seekEnd = this.queue(() => this.#becomeReady());
  }

  fail(message) {
    this.failure = { message };
    this.announce('error');
    this.#rejectPlay(unsupported);
  }

  #becomeReady() {
    this.readyState = READY.HAVE_ENOUGH_DATA;
    if (!this.#hasLoadedData) {
      this.#hasLoadedData = true;
      this.announce('loadeddata');
      this.loader.finish(NETWORK.NETWORK_IDLE);
    }
    this.announce('canplay');
    if (this.isPaused && this.#mayAutoplay && this.element.has('autoplay') && this.#isAllowed) {
      this.isPaused = false;
      this.announce('play');
    }
    if (!this.isPaused) this.#notifyPlaying();
    this.announce('canplaythrough');
    this.#retime();
  }

  /** Takes the pending promises now and settles them in a task, which a new load does not cancel. */
  #settlePlay(settle) {
    const promises = this.#playPromises.splice(0);
    if (promises.length > 0) queueTask(SOURCE.media, () => promises.forEach(settle));
  }

  #rejectPlay(makeError) {
    this.#settlePlay(({ reject }) => reject(makeError()));
  }

  #notifyPlaying() {
    this.announce('playing');
    this.#settlePlay(({ resolve }) => resolve());
  }

  /** `promise` has `resolve` and `reject`. */
  play(promise) {
    if (this.isPaused && !this.#isAllowed)
      throw domError('NotAllowedError', "play() failed because the user didn't interact with the document first.");
    if (this.failure !== null) throw unsupported();
    this.#playPromises.push(promise);
    this.#mayAutoplay = false;
    if (this.loader.networkState === NETWORK.NETWORK_EMPTY) this.loader.start(true);
    this.loader.want();
    if (this.hasEnded && !this.isSeeking) this.seek(0);
    const isReady = this.readyState >= READY.HAVE_FUTURE_DATA;
    if (this.isPaused) {
      this.isPaused = false;
      this.announce('play');
      if (isReady) this.#notifyPlaying();
      else this.announce('waiting');
      this.#retime();
    } else if (isReady) {
      this.#settlePlay(({ resolve }) => resolve());
    }
  }

  pause() {
    if (this.loader.networkState === NETWORK.NETWORK_EMPTY) this.loader.start(false);
    this.#mayAutoplay = false;
    if (this.isPaused) return;
    this.isPaused = true;
    this.#retime();
    if (this.resource !== null) this.announce('timeupdate');
    this.announce('pause');
    this.#rejectPlay(() => domError('AbortError', 'The play() request was interrupted by a call to pause().'));
  }

  seek(seconds) {
    if (this.resource === null) {
      this.#position = Math.max(seconds, 0);
      return;
    }
    const wasMoving = !this.isPaused && this.readyState === READY.HAVE_ENOUGH_DATA;
    this.isSeeking = true;
    this.#retime();
    this.#position = Math.min(Math.max(seconds, 0), this.resource.duration);
    this.readyState = READY.HAVE_METADATA;
    this.announce('seeking');
    if (wasMoving) this.announce('waiting');
    this.#cancel(this.#seekEnd);
    this.#seekEnd = this.queue(() => {
      // Behind the events of a `play()` that followed in the same task.
      this.#seekEnd = this.queue(() => this.#finishSeek());
    });
  }

  #finishSeek() {
    this.isSeeking = false;
    this.announce('timeupdate', 'seeked');
    this.#becomeReady();
  }

  setRate(rate) {
    if (rate === this.playbackRate) return;
    this.#stand();
    this.playbackRate = rate;
    this.announce('ratechange');
    this.#retime();
  }

  setVolume(volume, isMuted) {
    if (volume === this.volume && isMuted === this.isMuted) return;
    Object.assign(this, { volume, isMuted });
    this.announce('volumechange');
    if (!this.isPaused && !this.#isAllowed) this.pause();
  }

  /** `played`, with the stretch that is being played. */
  get playedRanges() {
    let [start, end] = [this.#position, this.position];
    if (start === end) return this.played;
    for (const [from, to] of this.played) {
      if (from <= end && to >= start) [start, end] = [Math.min(start, from), Math.max(end, to)];
    }
    return [...this.played.filter(([, to]) => to < start), [start, end], ...this.played.filter(([from]) => from > end)];
  }

  #stand() {
    const { position } = this;
    this.#cancel(this.#tick);
    if (this.#movingSince !== null) this.played = this.playedRanges;
    this.#position = position;
    this.#movingSince = null;
  }

  /** Sets the position moving, or not, as the state now demands. */
  #retime() {
    this.#stand();
    if (this.isPaused || this.isSeeking || this.readyState < READY.HAVE_FUTURE_DATA || this.playbackRate === 0) return;
    this.#movingSince = now();
    this.#awaitTick();
  }

  #awaitTick() {
    const msLeft = ((this.resource.duration - this.position) * 1e3) / this.playbackRate;
    this.#tick = this.queue(() => this.#advance(), Math.min(Math.ceil(msLeft), TIMEUPDATE_MS));
  }

  #advance() {
    const isAtEnd = this.position >= this.resource.duration;
    if (isAtEnd && this.element.has('loop') && this.resource.duration > 0) return this.seek(0);
    this.announce('timeupdate');
    if (!isAtEnd) return this.#awaitTick();
    this.isPaused = true;
    this.#stand();
    this.announce('pause', 'ended');
  }
}

module.exports = { Player, READY };
