// ImageBitmap, `createImageBitmap`, and the context that shows one.

const { ImageData, images, pixelsOf, putImageData } = require('browser/canvas/image_data');
const { isDecodable, openImage, undecodable } = require('browser/canvas/image_file');
const { forwards, toLong } = require('browser/canvas/numbers');
const { drawables, pictureOf } = require('browser/canvas/surface');
const { SOURCE, queueTask } = require('browser/loop');
const { checkChoice, domError } = require('browser/realm/idl');
const { isBlob } = require('runtime/blob');
const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');
const { HostObject, cloneError, detach, recipe } = require('runtime/messaging/clone');

const natives = native('canvas');

/** Indices of the filters in `context.rs`. */
const FILTERS = { pixelated: 0, low: 1, medium: 1, high: 2 };

const bitmaps = createSlot('ImageBitmap');
const renderers = createSlot('ImageBitmapRenderingContext');

class BitmapState {
  constructor(held) {
    this.held = held;
  }

  picture() {
    if (this.held === null) throw domError('InvalidStateError', 'The ImageBitmap is closed.');
    return this.held;
  }

  close() {
    if (this.held !== null) natives.release(this.held.bitmap);
    this.held = null;
  }
}

class ImageBitmap {
  constructor() {
    refuseConstruction();
  }

  get width() {
    return bitmaps.of(this).held?.width ?? 0;
  }

  get height() {
    return bitmaps.of(this).held?.height ?? 0;
  }

  close() {
    bitmaps.of(this).close();
  }

  [recipe]() {
    const { held } = bitmaps.of(this);
    if (held === null || held.isTainted) throw cloneError('A closed or tainted ImageBitmap cannot be cloned.');
    return [
      'browser/canvas/image_bitmap',
      'fromClone',
      [pixelsOf(held.bitmap, 0, 0, held.width, held.height), held.width],
    ];
  }

  [detach]() {
    bitmaps.of(this).close();
  }
}
defineInterface(ImageBitmap);

function imageBitmapOf(picture) {
  const state = new BitmapState(picture);
  return drawables.fill(bitmaps.fill(Reflect.construct(HostObject, [], ImageBitmap), state), state);
}

function pictureOfData(image) {
  const { width, height } = images.of(image);
  const bitmap = natives.createBitmap(width, height, false);
  putImageData(bitmap, image, [0, 0]);
  return { bitmap, width, height, isTainted: false };
}

/** The crop's rectangle, if there is one, and the options. */
function readRequest(args) {
  if (args.length > 1 && args.length < 4) throw new TypeError('createImageBitmap takes 1, 2, 5 or 6 arguments');
  const { resizeWidth, resizeHeight, resizeQuality = 'low', imageOrientation } = args[args.length < 4 ? 0 : 4] ?? {};
  const [width, height] = [resizeWidth, resizeHeight].map((side) => (side === undefined ? side : toLong(side, 0)));
  const crop = args.length < 4 ? undefined : args.slice(0, 4).map((number) => number | 0);
  if (crop?.[2] === 0 || crop?.[3] === 0) throw new RangeError('The crop has a width or height of 0.');
  if (width === 0 || height === 0) throw domError('InvalidStateError', 'The new width or height is 0.');
  const filter = FILTERS[checkChoice(resizeQuality, Object.keys(FILTERS))];
  return { crop, width, height, filter, isFlipped: imageOrientation === 'flipY' };
}

/** A copy of the picture, cropped, resized and flipped. */
function reshape(picture, request) {
  const { crop, filter, isFlipped } = request;
  const [x, cropWidth] = crop === undefined ? [0, picture.width] : forwards(crop[0], crop[2]);
  const [y, cropHeight] = crop === undefined ? [0, picture.height] : forwards(crop[1], crop[3]);
  const width = request.width ?? Math.ceil((cropWidth * (request.height ?? cropHeight)) / cropHeight);
  const height = request.height ?? Math.ceil((cropHeight * width) / cropWidth);
  const isPlain = crop === undefined && !isFlipped && width === picture.width && height === picture.height;
  const bitmap = isPlain ? natives.snapshot(picture.bitmap) : natives.createBitmap(width, height, false);
  if (!isPlain) {
    const context = natives.createContext(bitmap, natives.createPath());
    natives.setSmoothing(context, filter);
    if (isFlipped) natives.transform(context, 1, 0, 0, -1, 0, height);
    natives.drawImage(context, picture.bitmap, [x, y, cropWidth, cropHeight], [0, 0, width, height]);
  }
  return { bitmap, width, height, isTainted: picture.isTainted };
}

function createImageBitmap(image, ...args) {
  return new Promise((resolve, reject) => {
    const request = readRequest(args);
    const finish = (picture) => {
      if (!isDecodable(picture)) throw undecodable('InvalidStateError');
      resolve(imageBitmapOf(reshape(picture, request)));
    };
    if (!isBlob(image)) return finish(images.peek(image) === undefined ? pictureOf(image) : pictureOfData(image));
    queueTask(SOURCE.imageDecoding, () => {
      try {
        finish(openImage(require('browser/net/bytes').bytesOfBlob(image), false));
      } catch (error) {
        reject(error);
      }
    });
  });
}

class ImageBitmapRenderingContext {
  constructor() {
    refuseConstruction();
  }

  get canvas() {
    return renderers.of(this).canvas;
  }

  transferFromImageBitmap(image) {
    const { surface } = renderers.of(this);
    if (image === null) return surface.resize(surface.width, surface.height);
    const state = bitmaps.of(image);
    surface.showPicture(state.picture());
    state.held = null;
  }
}
defineInterface(ImageBitmapRenderingContext);

module.exports = {
  ImageBitmap,
  ImageBitmapRenderingContext,
  createImageBitmap,
  createRenderer: (canvas, surface) =>
    renderers.fill(Object.create(ImageBitmapRenderingContext.prototype), { canvas, surface }),
  fromClone: (args) => imageBitmapOf(pictureOfData(new ImageData(...args))),
  imageBitmapOf,
};
