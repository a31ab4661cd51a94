// OffscreenCanvas.

const { toLong } = require('browser/canvas/numbers');
const { Surface, drawables } = require('browser/canvas/surface');
const { EventTarget, makeEventTarget } = require('browser/events/target');
const { SOURCE, queueTask } = require('browser/loop');
const { checkChoice, defineAccessor, domError, requireArguments } = require('browser/realm/idl');
const { createSlot, defineInterface } = require('runtime/interface');
const { HostObject, cloneError, detach, recipe } = require('runtime/messaging/clone');

const CONTEXT_TYPES = ['2d', 'bitmaprenderer', 'webgl', 'webgl2', 'webgpu'];

const surfaces = createSlot('OffscreenCanvas');

function offscreenCanvasOn(surface, Class = OffscreenCanvas) {
  const canvas = Reflect.construct(HostObject, [], Class);
  makeEventTarget(canvas);
  return drawables.fill(surfaces.fill(canvas, surface), surface);
}

function attached(canvas) {
  const surface = surfaces.of(canvas);
  if (surface.isDetached) throw domError('InvalidStateError', 'The OffscreenCanvas is detached.');
  return surface;
}

class OffscreenCanvas extends EventTarget {
  // biome-ignore lint/correctness/noUnreachableSuper: only a host object can be sent in a message
  constructor(width, height) {
    // biome-ignore lint/correctness/noConstructorReturn: as above
    return offscreenCanvasOn(new Surface(toLong(width, 0), toLong(height, 0)), new.target);
  }

  getContext(type, options = undefined) {
    requireArguments(arguments.length, 1);
    return attached(this).getContext(
      this,
      'OffscreenCanvasRenderingContext2D',
      checkChoice(type, CONTEXT_TYPES),
      options,
    );
  }

  transferToImageBitmap() {
    const surface = attached(this);
    if (surface.context === null) throw domError('InvalidStateError', 'The OffscreenCanvas has no context.');
    return require('browser/canvas/image_bitmap').imageBitmapOf(surface.takePicture());
  }

  convertToBlob() {
    return new Promise((resolve) => {
      const surface = attached(this);
      if (surface.isEmpty) throw domError('IndexSizeError', 'The size of the OffscreenCanvas is zero.');
      if (surface.context === null) throw domError('InvalidStateError', 'The OffscreenCanvas has no context.');
      const blob = surface.toBlob();
      if (blob === null) throw domError('EncodingError', 'The OffscreenCanvas is too large to encode.');
      queueTask(SOURCE.imageDecoding, () => resolve(blob));
    });
  }

  [recipe](isTransferred) {
    const { width, height, context, isDetached } = surfaces.of(this);
    if (!isTransferred || isDetached) throw cloneError('An OffscreenCanvas can only be transferred, and only once.');
    if (context !== null)
      throw domError('InvalidStateError', 'An OffscreenCanvas with a context cannot be transferred.');
    return ['browser/canvas/offscreen', 'fromClone', [width, height]];
  }

  [detach]() {
    const surface = surfaces.of(this);
    surface.resize(0, 0);
    surface.isDetached = true;
  }
}

for (const name of ['width', 'height']) {
  const get = function () {
    return surfaces.of(this)[name];
  };
  defineAccessor(OffscreenCanvas.prototype, name, get, function (value) {
    const surface = attached(this);
    const { width, height } = { width: surface.width, height: surface.height, [name]: toLong(value, 0) };
    surface.resize(width, height);
  });
}
defineInterface(OffscreenCanvas);

module.exports = { OffscreenCanvas, fromClone: (size) => new OffscreenCanvas(...size), offscreenCanvasOn };
