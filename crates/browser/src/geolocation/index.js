// `navigator.geolocation` (https://w3c.github.io/geolocation/). The position is the command line's, and never changes.

const { SOURCE, cancelTask, invoke, queueTask, settings } = require('browser/loop');
const { checkCallback, defineValueClass } = require('browser/realm/idl');
const { checkDictionary, defineConstants, defineInterface, refuseConstruction } = require('runtime/interface');

const COORDINATES = 'accuracy latitude longitude altitude altitudeAccuracy heading speed';
const CODES = { PERMISSION_DENIED: 1, POSITION_UNAVAILABLE: 2, TIMEOUT: 3 };

const [GeolocationCoordinates, coordinatesOf] = defineValueClass('GeolocationCoordinates', COORDINATES);
const [GeolocationPosition, positionOf] = defineValueClass('GeolocationPosition', 'coords timestamp');
const [GeolocationPositionError, errorOf] = defineValueClass('GeolocationPositionError', 'code message');
defineConstants(GeolocationPositionError, CODES);

GeolocationCoordinates.prototype.toJSON = function toJSON() {
  return Object.fromEntries(COORDINATES.split(' ').map((name) => [name, this[name]]));
};
GeolocationPosition.prototype.toJSON = function toJSON() {
  return { timestamp: this.timestamp, coords: this.coords.toJSON() };
};

/** By id, the task of each watch that has yet to report. */
const watches = new Map();
let lastWatchId = 0;
let cached = null;

function acquire() {
  const [latitude, longitude] = settings.geolocation;
  const unknown = { altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  cached = positionOf({
    coords: coordinatesOf({ accuracy: 0, latitude, longitude, ...unknown }),
    timestamp: Date.now(),
  });
  return cached;
}

/** Checks the arguments, and gives the steps that answer. */
function prepare(onPosition, onError, options) {
  checkCallback(onPosition);
  if (onError !== null) checkCallback(onError);
  checkDictionary(options, 'options');
  const { maximumAge = 0, timeout = Number.POSITIVE_INFINITY } = options ?? {};
  const [oldestMs, hasTime] = [+maximumAge, +timeout > 0.5];
  const fail = (code, message) => onError && invoke(onError, undefined, [errorOf({ code, message })]);
  return () => {
    const isCacheFresh = cached !== null && oldestMs > 0 && Date.now() - cached.timestamp <= oldestMs;
    if (settings.geolocation === undefined) fail(CODES.PERMISSION_DENIED, 'User denied Geolocation');
    else if (isCacheFresh || hasTime) invoke(onPosition, undefined, [isCacheFresh ? cached : acquire()]);
    else fail(CODES.TIMEOUT, 'Timeout expired');
  };
}

class Geolocation {
  constructor() {
    refuseConstruction();
  }

  getCurrentPosition(onPosition, onError = null, options = undefined) {
    queueTask(SOURCE.geolocation, prepare(onPosition, onError, options));
  }

  watchPosition(onPosition, onError = null, options = undefined) {
    const answer = prepare(onPosition, onError, options);
    const id = ++lastWatchId;
    watches.set(
      id,
      queueTask(SOURCE.geolocation, () => watches.delete(id) && answer()),
    );
    return id;
  }

  clearWatch(id) {
    const task = watches.get(id | 0);
    if (watches.delete(id | 0)) cancelTask(task);
  }
}
defineInterface(Geolocation);

module.exports = {
  Geolocation,
  GeolocationCoordinates,
  GeolocationPosition,
  GeolocationPositionError,
  geolocation: Object.create(Geolocation.prototype),
};
