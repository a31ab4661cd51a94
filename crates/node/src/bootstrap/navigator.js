// The `navigator` global.

let isConstructible = true;

class Navigator {
  constructor() {
    if (!isConstructible) throw require('runtime/errors').illegalConstructor();
  }

  get hardwareConcurrency() {
    return require('node/os').availableParallelism();
  }

  get language() {
    return Intl.DateTimeFormat().resolvedOptions().locale;
  }

  get languages() {
    return Object.freeze([this.language]);
  }

  get platform() {
    return `Linux ${require('node/os').machine()}`;
  }

  get userAgent() {
    return `Node.js/${Number.parseInt(process.versions.node, 10)}`;
  }
}

module.exports = { Navigator, navigator: new Navigator() };
isConstructible = false;
