// The audio, video and source elements.

const { toFinite } = require('browser/canvas/numbers');
const { createHtmlElement, defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { defineCrossOrigin, defineFactory } = require('browser/media/embedding');
const { NETWORK } = require('browser/media/loader');
const { Player, READY } = require('browser/media/player');
const { canPlayType } = require('browser/media/types');
const {
  defineAccessor,
  defineMissing,
  defineValueClass,
  domError,
  notImplemented,
  requireArguments,
} = require('browser/realm/idl');
const { elementOf } = require('browser/tree/records');
const { createSlot, defineConstants, defineInterface, refuseConstruction } = require('runtime/interface');

/** Besides zero, as in Chromium. */
const [SLOWEST_RATE, FASTEST_RATE] = [1 / 16, 16];

const ranges = createSlot('TimeRanges');

const [MediaError, mediaErrorOf] = defineValueClass('MediaError', 'code message');
defineConstants(MediaError, {
  MEDIA_ERR_ABORTED: 1,
  MEDIA_ERR_NETWORK: 2,
  MEDIA_ERR_DECODE: 3,
  MEDIA_ERR_SRC_NOT_SUPPORTED: 4,
});

function rangeAt(object, index) {
  const range = ranges.of(object)[index >>> 0];
  if (range === undefined) throw domError('IndexSizeError', `There is no range at index ${index}.`);
  return range;
}

class TimeRanges {
  constructor() {
    refuseConstruction();
  }

  get length() {
    return ranges.of(this).length;
  }

  start(index) {
    return rangeAt(this, index)[0];
  }

  end(index) {
    return rangeAt(this, index)[1];
  }
}
defineInterface(TimeRanges);

const timeRangesOf = (list) => ranges.fill(Object.create(TimeRanges.prototype), list);
const wholeOf = ({ resource }) => timeRangesOf(resource === null ? [] : [[0, resource.duration]]);

function playerOf(object) {
  const { state } = elementOf(object);
  if (state?.loader === undefined) throw new TypeError('Illegal invocation');
  return state;
}

function toRate(value) {
  const rate = toFinite(value);
  if (rate === 0 || (rate >= SLOWEST_RATE && rate <= FASTEST_RATE)) return rate;
  throw domError('NotSupportedError', `The playback rate (${rate}) is not in the supported range.`);
}

/** Each property has a getter of the player, or that and a setter. */
function defineProperties(Class, properties) {
  for (const [name, entry] of Object.entries(properties)) {
    const [read, write] = [entry].flat();
    const get = function () {
      return read(playerOf(this));
    };
    const set = function (value) {
      write(playerOf(this), value);
    };
    defineAccessor(Class.prototype, name, get, write && set);
  }
}

class HTMLMediaElement extends HTMLElement {
  load() {
    playerOf(this).load(true);
  }

  canPlayType(type) {
    requireArguments(arguments.length, 1);
    return canPlayType(`${type}`);
  }

  play() {
    return new Promise((resolve, reject) => playerOf(this).play({ resolve, reject }));
  }

  pause() {
    playerOf(this).pause();
  }
}

defineProperties(HTMLMediaElement, {
  error(player) {
    if (player.failure === null) return null;
    player.failure.object ??= mediaErrorOf({
      code: MediaError.MEDIA_ERR_SRC_NOT_SUPPORTED,
      message: player.failure.message,
    });
    return player.failure.object;
  },
  currentSrc: ({ loader }) => loader.currentSrc,
  networkState: ({ loader }) => loader.networkState,
  readyState: (player) => player.readyState,
  duration: ({ resource }) => resource?.duration ?? Number.NaN,
  paused: (player) => player.isPaused,
  seeking: (player) => player.isSeeking,
  ended: (player) => player.hasEnded,
  buffered: wholeOf,
  seekable: wholeOf,
  played: (player) => timeRangesOf(player.playedRanges),
  currentTime: [(player) => player.position, (player, value) => player.seek(toFinite(value))],
  playbackRate: [(player) => player.playbackRate, (player, value) => player.setRate(toRate(value))],
  defaultPlaybackRate: [
    (player) => player.defaultPlaybackRate,
    (player, value) => {
      const rate = toRate(value);
      if (rate !== player.defaultPlaybackRate) player.announce('ratechange');
      player.defaultPlaybackRate = rate;
    },
  ],
  preservesPitch: [
    (player) => player.preservesPitch,
    (player, value) => Object.assign(player, { preservesPitch: Boolean(value) }),
  ],
  muted: [(player) => player.isMuted, (player, value) => player.setVolume(player.volume, Boolean(value))],
  volume: [
    (player) => player.volume,
    (player, value) => {
      const volume = toFinite(value);
      if (volume < 0 || volume > 1)
        throw domError('IndexSizeError', `The volume (${volume}) is outside the range 0 to 1.`);
      player.setVolume(volume, player.isMuted);
    },
  ],
  srcObject: [
    () => null,
    (_, value) => {
      if (value !== null && value !== undefined) throw notImplemented('HTMLMediaElement.srcObject');
    },
  ],
});
reflect(HTMLMediaElement, {
  ...each('boolean', 'autoplay controls loop'),
  src: 'url',
  defaultMuted: 'boolean muted',
  preload: ['keyword', ['metadata', 'auto', 'none']],
});
defineCrossOrigin(HTMLMediaElement);
defineConstants(HTMLMediaElement, { ...NETWORK, ...READY });
defineMissing(HTMLMediaElement.prototype, 'HTMLMediaElement', 'addTextTrack captureStream setMediaKeys setSinkId');

defineElement(HTMLMediaElement, {
  createState: (element) => new Player(element),
  attributeChanged({ state, document }, name, _, value) {
    if (name === 'src' && value !== null && document.isActive) state.load(false);
    else if ((name === 'preload' && value !== 'none') || (name === 'autoplay' && value !== null)) state.loader.resume();
  },
  disconnected(element) {
    const { state } = element;
    state.queue(() => element.isConnected || state.isPaused || state.pause());
  },
});

class HTMLAudioElement extends HTMLMediaElement {}
defineElement(HTMLAudioElement);

const Audio = defineFactory('Audio', HTMLAudioElement, (src) => {
  const { object } = createHtmlElement('audio');
  object.preload = 'auto';
  if (src !== undefined) object.src = src;
  return object;
});

class HTMLVideoElement extends HTMLMediaElement {}
defineProperties(HTMLVideoElement, {
  videoWidth: ({ resource }) => resource?.width ?? 0,
  videoHeight: ({ resource }) => resource?.height ?? 0,
});
reflect(HTMLVideoElement, { ...each('unsigned', 'width height'), poster: 'url', playsInline: 'boolean' });
defineMissing(
  HTMLVideoElement.prototype,
  'HTMLVideoElement',
  'getVideoPlaybackQuality requestPictureInPicture requestVideoFrameCallback',
);
defineElement(HTMLVideoElement, {
  createState(element) {
    const player = new Player(element);
    player.picture = () => {
      if (player.resource?.width > 0) throw notImplemented("Decoding a video's pictures");
      return null;
    };
    return player;
  },
});

class HTMLSourceElement extends HTMLElement {}
reflect(HTMLSourceElement, { ...each('string', 'media sizes srcset type'), src: 'url' });

function joinPlayer({ parent }) {
  parent?.state?.loader?.sourceAdded();
}
defineElement(HTMLSourceElement, { inserted: joinPlayer, connected: joinPlayer });

module.exports = {
  Audio,
  HTMLAudioElement,
  HTMLMediaElement,
  HTMLSourceElement,
  HTMLVideoElement,
  MediaError,
  TimeRanges,
};
