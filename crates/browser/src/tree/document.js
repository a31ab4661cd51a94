// The record of a document.

const { TYPE, nameOf } = require('browser/tree/names');
const { NodeRecord, changes, install, sweepIfDue } = require('browser/tree/records');

const tree = native('tree');

class DocumentRecord extends NodeRecord {
  /** Whether it is a window's document. No other runs scripts, loads resources or upgrades custom elements. */
  isActive = false;
  isQuirks = false;
  readyState = 'complete';
  focused = null;
  hovered = null;
  currentScript = null;
  parser = null;
  hasBase = false;
  #inert = null;
  #base = { version: -1, url: '', href: '' };
  #loadDelays = 0;
  #onLoadable = null;

  constructor(realm, contentType, url) {
    sweepIfDue();
    super(tree.create(TYPE.document), nameOf(TYPE.document), null);
    this.document = this;
    this.realm = realm;
    this.contentType = contentType;
    this.isHtml = contentType === 'text/html';
    this.url = url;
    /** What relative URLs mean in `about:blank` and `about:srcdoc`. */
    this.inheritedBase = null;
    install(this);
  }

  /** The document that owns its templates' contents. */
  get inert() {
    if (this.#inert === null) {
      this.#inert = new DocumentRecord(this.realm, this.contentType, 'about:blank');
      this.#inert.#inert = this.#inert;
    }
    return this.#inert;
  }

  get documentElement() {
    const first = tree.firstChild(this.id);
    return this.related(first && tree.elementAtOrAfter(first));
  }

  /** A child of the `html` element. */
  section(html) {
    const root = this.documentElement;
    return (root?.name.html === 'html' && root.children(true).find((child) => child.name.html === html)) || null;
  }

  get body() {
    return this.section('body') ?? this.section('frameset');
  }

  get baseUrl() {
    const url = this.inheritedBase ?? this.url;
    if (!this.hasBase) return url;
    if (this.#base.version !== changes.version || this.#base.url !== url) {
      const href = require('browser/tree/query').selectFirst(this, 'base[href]')?.attribute('href');
      this.#base = {
        version: changes.version,
        url,
        href: require('runtime/url').URL.parse(href ?? '', url)?.href ?? url,
      };
    }
    return this.#base.href;
  }

  resolveUrl(text) {
    return require('runtime/url').URL.parse(text, this.baseUrl)?.href ?? null;
  }

  /** Puts off the `load` event until the function that it returns is called. */
  delayLoad() {
    let isDelaying = true;
    this.#loadDelays++;
    return () => {
      if (isDelaying && --this.#loadDelays === 0) this.#onLoadable?.();
      isDelaying = false;
    };
  }

  get isLoadDelayed() {
    return this.#loadDelays > 0;
  }

  whenLoadable(steps) {
    this.#onLoadable = () => {
      this.#onLoadable = null;
      steps();
    };
  }
}

module.exports = { DocumentRecord };
