// `navigator`, for windows and workers.

const { defineAccessor } = require('browser/realm/idl');
const { defineInterface, refuseConstruction } = require('runtime/interface');

/** How long a click or a key counts as recent, as in Chromium. */
const ACTIVATION_MS = 5000;

const activation = () => require('browser/loop/activation');

const userActivation = {
  get hasBeenActive() {
    return activation().hasBeenActive;
  },
  get isActive() {
    return native('clock').now() - activation().lastActiveAt < ACTIVATION_MS;
  },
};

class Navigator {
  constructor() {
    refuseConstruction();
  }

  get geolocation() {
    return 'document' in globalThis ? require('browser/geolocation').geolocation : undefined;
  }

  get permissions() {
    return require('browser/geolocation/permissions').permissions;
  }

  get hardwareConcurrency() {
    return native('page').processors();
  }
}

const FACTS = {
  appName: 'Netscape',
  cookieEnabled: true,
  language: 'en-US',
  languages: Object.freeze(['en-US']),
  maxTouchPoints: 0,
  onLine: true,
  platform: 'Linux',
  userActivation,
  userAgent: 'Mozilla/5.0 (X11; Linux) gyre',
  vendor: '',
};
for (const name of Object.keys(FACTS)) defineAccessor(Navigator.prototype, name, () => FACTS[name]);
defineInterface(Navigator);

module.exports = { Navigator, navigator: Object.create(Navigator.prototype) };
