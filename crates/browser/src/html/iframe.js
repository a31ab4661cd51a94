// `iframe`. Each document that it shows gets a realm of its own, on the page's thread.

const { fire } = require('browser/events/target');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { SOURCE, queueTask, settings } = require('browser/loop');
const { notImplemented } = require('browser/realm/idl');
const { elementOf } = require('browser/tree/records');

/** Chromium's limit. It also ends a page that frames itself. */
const MOST_FRAMES = 1000;
const DEEPEST_FRAME = 32;

class Frame {
  /** Of the document that it shows. */
  realm = null;
  #cancel = null;
  #loaded = null;
  #isInitial = false;
  /** As its window last heard. */
  #size = '';

  constructor(element) {
    this.element = element;
  }

  attach() {
    const { realm } = this.element.document;
    if (this.realm !== null || realm.depth >= DEEPEST_FRAME || require('browser/loop').realms.size > MOST_FRAMES)
      return;
    this.#show('about:blank', '', null);
    this.#isInitial = true;
    this.#size = this.#measure();
    const src = this.element.attribute('src');
    if (this.element.has('srcdoc') || (src && src !== 'about:blank')) this.navigate();
    else fire(this.element.object, 'load');
  }

  detach() {
    this.#stopLoading();
    this.realm?.require('browser/window').close();
    this.realm = null;
  }

  /** `resize` and the changes of media queries come in the next frame, if the size then differs. */
  noteResize() {
    const { STEP, atStep } = require('browser/loop/rendering');
    atStep(STEP.resize, () => {
      const [former, size] = [this.#size, this.#measure()];
      this.#size = size;
      if (this.realm === null || size === former) return;
      fire(this.realm.global, 'resize');
      atStep(STEP.mediaQueries, this.realm.require('browser/window/viewport').reportMediaChanges);
    });
  }

  /** Its declared size, which unlike its box needs no layout of the whole document. */
  #measure() {
    const { styleOf } = require('browser/style/cascade');
    const declared = (axis) => styleOf(this.element, axis).replace('auto', `${this.element.attribute(axis)}px`);
    return `${declared('width')} ${declared('height')}`;
  }

  #stopLoading() {
    this.#cancel?.();
    this.#loaded?.();
  }

  /** Without a URL, to what its attributes say. */
  navigate(url = undefined) {
    const { element } = this;
    const { document } = element;
    const loaded = document.delayLoad();
    this.#stopLoading();
    this.#loaded = loaded;
    const show = (address, html) =>
      this.#show(address, html, () => {
        fire(element.object, 'load');
        loaded();
      });
    const srcdoc = url === undefined ? element.attribute('srcdoc') : null;
    const href =
      srcdoc !== null
        ? 'about:srcdoc'
        : (url ?? document.resolveUrl(element.attribute('src') || 'about:blank') ?? 'about:blank');
    if (href.startsWith('about:')) {
      const task = queueTask(SOURCE.navigation, () => show(href, srcdoc ?? ''));
      this.#cancel = () => require('browser/loop').cancelTask(task);
    } else if (href.startsWith(`${settings.origin}/`) || href.startsWith('blob:')) {
      const { htmlOf } = require('browser/net/bytes');
      this.#cancel = document.realm
        .require('browser/net/resource')
        .loadResource(href, 'same-origin', (resource) => show(href, resource ? htmlOf(resource) : ''));
    } else {
      loaded();
      require('browser/realm/errors').printProblem(`${notImplemented('A frame from another origin').message}: ${href}`);
    }
  }

  /** The first real document takes over the window of the empty one, as the standard has it. */
  #show(url, html, onLoaded) {
    const parent = this.element.document.realm;
    if (!this.#isInitial) {
      this.realm?.require('browser/window').close();
      const requireThere = native('realm').createRealm();
      this.realm = requireThere('browser/realm');
      requireThere('browser/window').setUp(parent, this);
    }
    this.#isInitial = false;
    this.realm.onLoaded = onLoaded;
    this.realm.require('browser/window').showDocument(url, html, url.startsWith('about:') ? parent.baseUrl() : null);
  }
}

class HTMLIFrameElement extends HTMLElement {
  get contentWindow() {
    return elementOf(this).state.realm?.global ?? null;
  }

  get contentDocument() {
    return elementOf(this).state.realm?.document.object ?? null;
  }
}
reflect(HTMLIFrameElement, {
  src: 'url',
  sandbox: 'tokens',
  ...each('string', 'allow height loading name srcdoc width'),
});
defineElement(HTMLIFrameElement, {
  createState: (element) => new Frame(element),
  connected(element) {
    // Running its content with the page's rights would undo what the attribute is for.
    if (element.has('sandbox'))
      require('browser/realm/errors').printProblem(notImplemented('A sandboxed frame').message);
    else if (element.document.isActive) element.state.attach();
  },
  disconnected: ({ state }) => state.detach(),
  attributeChanged(element, name) {
    if (element.state.realm !== null && ['class', 'height', 'style', 'width'].includes(name))
      element.state.noteResize();
    if (element.state.realm !== null && (name === 'srcdoc' || (name === 'src' && !element.has('srcdoc'))))
      element.state.navigate();
  },
});

module.exports = { HTMLIFrameElement };
