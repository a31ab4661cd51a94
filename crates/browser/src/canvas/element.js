// The canvas element.

const { Surface } = require('browser/canvas/surface');
const { defineElement, integerOf } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { SOURCE, invoke, queueTask } = require('browser/loop');
const {
  checkCallback,
  defineAccessor,
  defineMissing,
  domError,
  notImplemented,
  requireArguments,
} = require('browser/realm/idl');
const { setAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');

const DEFAULT_SIZE = { width: 300, height: 150 };

const sizeOf = (element) => ['width', 'height'].map((name) => integerOf(element, name, DEFAULT_SIZE[name], 0));

function surfaceOf({ state }) {
  if (state.surface.isDetached) throw notImplemented('Reading a canvas whose OffscreenCanvas was sent elsewhere');
  return state.surface;
}

function checkInControl({ state }) {
  if (state.isPlaceholder)
    throw domError('InvalidStateError', 'The canvas has transferred its control to an OffscreenCanvas.');
}

class HTMLCanvasElement extends HTMLElement {
  getContext(type, options = undefined) {
    requireArguments(arguments.length, 1);
    const element = elementOf(this);
    checkInControl(element);
    return element.state.surface.getContext(this, 'CanvasRenderingContext2D', `${type}`, options);
  }

  /** Always PNG, which is what the standard prescribes for a type that cannot be written. */
  toDataURL() {
    const png = surfaceOf(elementOf(this)).toPng();
    return png === undefined ? 'data:,' : `data:image/png;base64,${png.toBase64()}`;
  }

  toBlob(callback) {
    checkCallback(callback);
    const blob = surfaceOf(elementOf(this)).toBlob();
    queueTask(SOURCE.imageDecoding, () => invoke(callback, undefined, [blob]));
  }

  transferControlToOffscreen() {
    const element = elementOf(this);
    const { state } = element;
    checkInControl(element);
    if (state.surface.context !== null)
      throw domError('InvalidStateError', 'The canvas already has a rendering context.');
    state.isPlaceholder = true;
    return require('browser/canvas/offscreen').offscreenCanvasOn(state.surface);
  }
}

for (const [name, fallback] of Object.entries(DEFAULT_SIZE)) {
  const get = function () {
    return integerOf(elementOf(this), name, fallback, 0);
  };
  defineAccessor(HTMLCanvasElement.prototype, name, get, function (value) {
    const element = elementOf(this);
    checkInControl(element);
    setAttribute(element, name, `${(value | 0) < 0 ? fallback : value | 0}`);
  });
}
defineMissing(HTMLCanvasElement.prototype, 'HTMLCanvasElement', 'captureStream');

defineElement(HTMLCanvasElement, {
  createState: (element) => ({
    surface: new Surface(...sizeOf(element)),
    isPlaceholder: false,
    picture: () => surfaceOf(element).picture(),
  }),
  attributeChanged(element, name) {
    if (Object.hasOwn(DEFAULT_SIZE, name) && !element.state.isPlaceholder)
      element.state.surface.resize(...sizeOf(element));
  },
});

module.exports = { HTMLCanvasElement };
