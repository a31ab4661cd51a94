// `navigator.permissions`. Nobody can be asked, so all is denied but a position that the command line gives.

const { EventTarget, defineEventHandler, makeEventTarget } = require('browser/events/target');
const { SOURCE, queueTask, settings } = require('browser/loop');
const { checkChoice } = require('browser/realm/idl');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');

const NAMES = `camera clipboard-read clipboard-write geolocation microphone midi notifications persistent-storage push
  screen-wake-lock storage-access`.split(/\s+/);

const names = createSlot('PermissionStatus');

class PermissionStatus extends EventTarget {
  constructor() {
    super(refuseConstruction());
  }

  get name() {
    return names.of(this);
  }

  get state() {
    return names.of(this) === 'geolocation' && settings.geolocation !== undefined ? 'granted' : 'denied';
  }
}
defineEventHandler(PermissionStatus.prototype, 'change');
defineInterface(PermissionStatus);

class Permissions {
  constructor() {
    refuseConstruction();
  }

  query(descriptor) {
    return new Promise((resolve) => {
      const status = names.fill(Object.create(PermissionStatus.prototype), checkChoice(descriptor?.name, NAMES));
      makeEventTarget(status);
      queueTask(SOURCE.geolocation, () => resolve(status));
    });
  }
}
defineInterface(Permissions);

module.exports = { PermissionStatus, Permissions, permissions: Object.create(Permissions.prototype) };
