// Finds a media element's resource and reads it whole.
// https://html.spec.whatwg.org/multipage/media.html#concept-media-load-algorithm

const { fire } = require('browser/events/target');
const { requestModeOf } = require('browser/media/embedding');
const { canPlayType } = require('browser/media/types');
const { loadResource } = require('browser/net/resource');

const { probe } = native('media');

const NETWORK = { NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE: 3 };

/** It uses the player's task queue, and ends in the player's `accept(resource)` or `fail(message)`, or waits for a source. */
class Loader {
  #player;
  #element;
  /** The source children that were tried, or null if the `src` attribute decides. */
  #tried = null;
  #cancelRequest = null;
  #undelay = null;
  /** What `preload="none"` has put off. */
  #deferred = null;
  #isWanted = false;

  constructor(player) {
    this.#player = player;
    this.#element = player.element;
    this.networkState = NETWORK.NETWORK_EMPTY;
    this.currentSrc = '';
  }

  /** `isWanted` overrides `preload="none"`. */
  start(isWanted) {
    this.#cancelRequest?.();
    this.#deferred = null;
    this.#tried = null;
    this.#isWanted = isWanted;
    this.networkState = NETWORK.NETWORK_NO_SOURCE;
    this.#undelay ??= this.#element.document.delayLoad();
    this.#player.queue(() => this.#select());
  }

  want() {
    this.#isWanted = true;
    this.resume();
  }

  resume() {
    const deferred = this.#deferred;
    this.#deferred = null;
    deferred?.();
  }

  sourceAdded() {
    if (this.networkState === NETWORK.NETWORK_EMPTY && !this.#element.has('src')) {
      this.start(false);
    } else if (this.networkState === NETWORK.NETWORK_NO_SOURCE && this.#tried !== null) {
      this.networkState = NETWORK.NETWORK_LOADING;
      this.#player.queue(() => this.#tryNextSource());
    }
  }

  /** Lets the document's `load` event come, after the events that are queued. */
  finish(networkState) {
    this.networkState = networkState;
    this.#player.queue(() => {
      this.#undelay?.();
      this.#undelay = null;
    });
  }

  #nextSource() {
    return this.#element.children(true).find((child) => child.name.html === 'source' && !this.#tried?.has(child));
  }

  #select() {
    const text = this.#element.attribute('src');
    if (text === null && this.#nextSource() === undefined) return this.finish(NETWORK.NETWORK_EMPTY);
    this.networkState = NETWORK.NETWORK_LOADING;
    this.#player.announce('loadstart');
    if (text === null) {
      this.#tried = new WeakSet();
      return this.#tryNextSource();
    }
    this.#fetch(text, () => {
      this.#player.fail(`MEDIA_ELEMENT_ERROR: ${text === '' ? 'Empty src attribute' : 'Format error'}`);
      this.finish(NETWORK.NETWORK_NO_SOURCE);
    });
  }

  #tryNextSource() {
    const source = this.#nextSource();
    if (source === undefined) return this.finish(NETWORK.NETWORK_NO_SOURCE);
    this.#tried.add(source);
    const skip = () => {
      this.#player.queue(() => fire(source.object, 'error'));
      this.#player.queue(() => this.#tryNextSource());
    };
    const [type, media] = [source.attribute('type'), source.attribute('media')];
    const isRuledOut =
      (type && !canPlayType(type)) || (media && !require('browser/window/viewport').matchMedia(media).matches);
    if (isRuledOut) skip();
    else this.#fetch(source.attribute('src') ?? '', skip);
  }

  #fetch(text, onFailure) {
    const element = this.#element;
    const href = text === '' ? null : element.document.resolveUrl(text);
    if (href === null) return onFailure();
    this.currentSrc = href;
    const request = () => {
      this.networkState = NETWORK.NETWORK_LOADING;
      this.#cancelRequest = loadResource(href, requestModeOf(element), (file) => {
        const description = file && probe(file.bytes);
        if (!description) return onFailure();
        const [seconds, width, height] = description;
        this.networkState = NETWORK.NETWORK_IDLE;
        this.#player.announce('progress', 'suspend');
        // Chromium counts in microseconds.
        this.#player.accept({ duration: Math.round(seconds * 1e6) / 1e6, width, height });
      });
    };
    if (this.#isWanted || element.has('autoplay') || element.attribute('preload')?.toLowerCase() !== 'none')
      return request();
    this.#deferred = request;
    this.#player.announce('suspend');
    this.finish(NETWORK.NETWORK_IDLE);
  }
}

module.exports = { Loader, NETWORK };
