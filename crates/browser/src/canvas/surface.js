// What a canvas element and an OffscreenCanvas have in common, and how anything that can be drawn gives its pixels.
//
// A picture is `{ bitmap, width, height, isTainted }`. It is tainted if it came from another origin without CORS.

const { domError, notImplemented } = require('browser/realm/idl');
const { createSlot } = require('runtime/interface');

const natives = native('canvas');

/** The state of an OffscreenCanvas or an ImageBitmap. Like that of an element which can be drawn, it has `picture()`. */
const drawables = createSlot('CanvasImageSource');

/** Null while it has none yet. Throws if it cannot have one. */
function pictureOf(image) {
  const state = drawables.peek(image) ?? require('browser/tree/targets').stateOf(image)?.state;
  if (state?.picture === undefined)
    throw new TypeError('The value is not an image, a video, a canvas or an ImageBitmap');
  return state.picture();
}

function checkReadable({ isTainted }) {
  if (isTainted) throw domError('SecurityError', 'The canvas has been tainted by cross-origin data.');
}

class Surface {
  #bitmap = null;

  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.isTainted = false;
    this.isOpaque = false;
    /** Whether it was transferred in a message. */
    this.isDetached = false;
    /** The page's context object, the name by which it was asked for, and what it does when the bitmap is replaced. */
    this.context = null;
    this.contextType = null;
    this.onReplaced = null;
  }

  get bitmap() {
    this.#bitmap ??= natives.createBitmap(this.width, this.height, this.isOpaque);
    return this.#bitmap;
  }

  get isEmpty() {
    return this.width === 0 || this.height === 0;
  }

  /** Clears it and resets its context, even if the size stays. */
  resize(width, height) {
    if (this.#bitmap !== null) natives.release(this.#bitmap);
    if (width !== this.width || height !== this.height) this.#bitmap = null;
    this.width = width;
    this.height = height;
    this.onReplaced?.(false);
  }

  /** Gives its picture away and goes on with a blank one. */
  takePicture() {
    const { bitmap, width, height, isTainted } = this;
    this.#bitmap = null;
    this.onReplaced?.(true);
    return { bitmap, width, height, isTainted };
  }

  /** For a `bitmaprenderer` context. */
  showPicture({ bitmap, width, height, isTainted }) {
    Object.assign(this, { width, height, isTainted });
    this.#bitmap = bitmap;
  }

  picture() {
    if (this.isDetached) throw domError('InvalidStateError', 'The canvas is detached.');
    if (this.isEmpty)
      throw domError('InvalidStateError', 'The image argument is a canvas with a width or height of 0.');
    return this;
  }

  /** `className` is that of a 2D context for `canvas`. Null for a kind that gyre lacks, such as WebGL. */
  getContext(canvas, className, type, options) {
    if (this.context !== null) return type === this.contextType ? this.context : null;
    if (type === '2d') {
      const { alpha = true, willReadFrequently = false, desynchronized = false, colorSpace = 'srgb' } = Object(options);
      if (`${colorSpace}` !== 'srgb') throw notImplemented(`A canvas in the colour space ${colorSpace}`);
      this.isOpaque = !alpha;
      this.#bitmap = null;
      const attributes = {
        alpha: !!alpha,
        colorSpace: 'srgb',
        desynchronized: !!desynchronized,
        willReadFrequently: !!willReadFrequently,
      };
      this.context = require('browser/canvas/context').createContext(className, canvas, this, attributes);
    } else if (type === 'bitmaprenderer') {
      this.context = require('browser/canvas/image_bitmap').createRenderer(canvas, this);
    } else {
      if (/^(experimental-)?web(gl2?|gpu)$/.test(type))
        require('browser/realm/errors').printProblem(notImplemented(`The ${type} context`).message);
      return null;
    }
    this.contextType = type;
    return this.context;
  }

  /** Undefined if it is empty or too large. */
  toPng() {
    checkReadable(this);
    return natives.encodePng(this.bitmap);
  }

  toBlob() {
    const png = this.toPng();
    return png === undefined ? null : require('runtime/blob').blobOfParts([png], 'image/png');
  }
}

module.exports = { Surface, checkReadable, drawables, pictureOf };
