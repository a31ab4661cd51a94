// The img element: https://html.spec.whatwg.org/multipage/images.html#updating-the-image-data

const { isDecodable, openImage, undecodable } = require('browser/canvas/image_file');
const { fire } = require('browser/events/target');
const { createHtmlElement, defineElement, each, integerOf, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { SOURCE, cancelTask, queueTask } = require('browser/loop');
const { defineCrossOrigin, defineFactory, requestModeOf } = require('browser/media/embedding');
const { defineAccessor, domError } = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');
const { queueMicrotask } = require('runtime/platform');

/** Pictures that this realm has loaded and that are still in use, by mode and URL. They are available at once. */
const available = new Map();
const forgetting = new FinalizationRegistry((key) => available.get(key)?.deref() ?? available.delete(key));

/** The candidate of `srcset` for a device pixel ratio of 1, else `src`, else the first candidate. */
function sourceOf(element) {
  const candidates = Array.from((element.attribute('srcset') ?? '').matchAll(/[\s,]*(\S*[^\s,])(?:,|\s*([^,]*))/g));
  const plain = candidates.find((candidate) => ['', '1x'].includes(candidate[2]?.trim() ?? ''));
  return plain?.[1] ?? (element.attribute('src') || (candidates[0]?.[1] ?? element.attribute('src')));
}

class ImageState {
  /** `{ cancel, undelay, decodes }` while a request is under way. */
  #request = null;

  constructor(element) {
    this.element = element;
    this.current = null;
    this.currentSrc = '';
    this.isBroken = false;
    this.isComplete = true;
  }

  picture() {
    if (this.isBroken) throw domError('InvalidStateError', "The HTMLImageElement provided is in the 'broken' state.");
    return this.current;
  }

  update() {
    const { element } = this;
    const text = sourceOf(element);
    if (!element.document.isActive) return;
    this.#abandon();
    const href = text?.trim() ? element.document.resolveUrl(text) : null;
    const mode = requestModeOf(element);
    const known = href === null ? null : available.get(`${mode} ${href}`)?.deref();
    this.isComplete = known !== undefined;
    this.isBroken = false;
    if (known !== undefined) Object.assign(this, { current: known, currentSrc: href ?? '' });
    if (text === null) return;
    const request = { cancel: null, undelay: element.document.delayLoad(), decodes: [] };
    this.#request = request;
    // A microtask, so that the script can set other attributes first.
    queueMicrotask(() => {
      if (this.#request !== request) return;
      if (known === undefined) {
        request.cancel = require('browser/net/resource').loadResource(href, mode, (file) =>
          this.#receive(href, mode, file),
        );
      } else {
        const task = queueTask(SOURCE.dom, () => this.#settle(href ?? '', known));
        request.cancel = () => cancelTask(task);
      }
    });
  }

  #receive(href, mode, file) {
    let picture = null;
    try {
      picture = file && openImage(file.bytes, file.isOpaque);
    } catch (error) {
      require('browser/realm/errors').printProblem(`Failed to load ${href.slice(0, 200)}: ${error.message}`);
    }
    if (picture !== null) {
      available.set(`${mode} ${href}`, new WeakRef(picture));
      forgetting.register(picture, `${mode} ${href}`);
    }
    this.#settle(href, picture);
  }

  #settle(currentSrc, current) {
    const { undelay, decodes } = this.#request;
    this.#request = null;
    Object.assign(this, { current, currentSrc, isBroken: current === null && currentSrc !== '', isComplete: true });
    for (const decode of decodes) this.#answer(decode);
    fire(this.element.object, current === null ? 'error' : 'load');
    undelay();
  }

  #abandon() {
    if (this.#request === null) return;
    const { cancel, undelay, decodes } = this.#request;
    this.#request = null;
    cancel?.();
    for (const { reject } of decodes) queueTask(SOURCE.dom, () => reject(undecodable('EncodingError')));
    // Not before the request that replaces it has asked for a delay of its own.
    queueMicrotask(undelay);
  }

  /** `promise` has `resolve` and `reject`. */
  decode(promise) {
    if (this.#request === null) this.#answer(promise);
    else this.#request.decodes.push(promise);
  }

  #answer({ resolve, reject }) {
    const { current } = this;
    queueTask(SOURCE.imageDecoding, () => (isDecodable(current) ? resolve() : reject(undecodable('EncodingError'))));
  }
}

class HTMLImageElement extends HTMLElement {
  get naturalWidth() {
    return elementOf(this).state.current?.width ?? 0;
  }

  get naturalHeight() {
    return elementOf(this).state.current?.height ?? 0;
  }

  get complete() {
    return elementOf(this).state.isComplete;
  }

  get currentSrc() {
    return elementOf(this).state.currentSrc;
  }

  decode() {
    return new Promise((resolve, reject) => {
      const { state } = elementOf(this);
      queueMicrotask(() => state.decode({ resolve, reject }));
    });
  }
}

for (const name of ['width', 'height']) {
  const get = function () {
    const element = elementOf(this);
    return integerOf(element, name, element.state.current?.[name] ?? 0, 0);
  };
  defineAccessor(HTMLImageElement.prototype, name, get, function (value) {
    setAttribute(elementOf(this), name, `${Math.max(value | 0, 0)}`);
  });
}
reflect(HTMLImageElement, {
  ...each('string', 'alt name referrerPolicy sizes srcset useMap'),
  src: 'url',
  isMap: 'boolean',
  decoding: ['keyword', ['auto', 'async', 'sync']],
  fetchPriority: ['keyword', ['auto', 'high', 'low']],
  loading: ['keyword', ['auto', 'eager', 'lazy']],
});
defineCrossOrigin(HTMLImageElement);
defineElement(HTMLImageElement, {
  createState: (element) => new ImageState(element),
  attributeChanged(element, name, oldValue, value) {
    if (name === 'src' || name === 'srcset' || (name === 'crossorigin' && value !== oldValue)) element.state.update();
  },
});

const Image = defineFactory('Image', HTMLImageElement, (width, height) => {
  const { object } = createHtmlElement('img');
  if (width !== undefined) object.width = width;
  if (height !== undefined) object.height = height;
  return object;
});

module.exports = { HTMLImageElement, Image };
