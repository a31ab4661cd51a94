// ImageData, and the context's methods that read and write pixels with it.

const { forwards, toLong } = require('browser/canvas/numbers');
const { checkReadable } = require('browser/canvas/surface');
const { defineAccessor, domError, notImplemented, requireArguments } = require('browser/realm/idl');
const { createSlot, defineInterface } = require('runtime/interface');
const { HostObject, recipe } = require('runtime/messaging/clone');

const { readPixels, writePixels } = native('canvas');
const { classOf } = native('introspect');

const CHANNELS = 4;

const images = createSlot('ImageData');

function checkSize(width, height) {
  if (width === 0 || height === 0)
    throw domError('IndexSizeError', `The source ${width === 0 ? 'width' : 'height'} is zero.`);
}

function checkSettings(settings) {
  const { colorSpace = 'srgb', pixelFormat = 'rgba-unorm8' } = settings ?? {};
  if (colorSpace !== 'srgb' || pixelFormat !== 'rgba-unorm8')
    throw notImplemented(`ImageData as ${pixelFormat} in ${colorSpace}`);
}

/** With no bitmap, they are transparent. */
function pixelsOf(bitmap, x, y, width, height) {
  checkSize(width, height);
  return new Uint8ClampedArray(readPixels(bitmap, [x | 0, y | 0], width, height));
}

function heightFor(data, width, givenHeight) {
  checkSize(width, 1);
  if (data.length === 0 || data.length % CHANNELS !== 0)
    throw domError('InvalidStateError', 'The length of the data is not a positive multiple of 4.');
  const height = data.length / CHANNELS / width;
  if (height !== (givenHeight ?? height) >>> 0)
    throw domError('IndexSizeError', 'The length of the data does not fit the size.');
  return height;
}

class ImageData extends HostObject {
  constructor(first, second, third = undefined, fourth = undefined) {
    requireArguments(arguments.length, 2);
    super();
    const hasData = Object(first) === first && classOf(first) === 'Uint8ClampedArray';
    checkSettings(hasData ? fourth : third);
    const width = (hasData ? second : first) >>> 0;
    const height = hasData ? heightFor(first, width, third) : second >>> 0;
    const data = hasData ? first : pixelsOf(null, 0, 0, width, height);
    images.fill(this, { data, width, height, colorSpace: 'srgb', pixelFormat: 'rgba-unorm8' });
    // An own property, as in Chromium, which spares pixel loops a call.
    Object.defineProperty(this, 'data', { value: data, enumerable: true, configurable: true });
  }

  [recipe]() {
    const { data, width } = images.of(this);
    return ['browser/canvas/image_data', 'fromClone', [data, width]];
  }
}
for (const name of ['width', 'height', 'colorSpace', 'data', 'pixelFormat']) {
  defineAccessor(ImageData.prototype, name, function () {
    return images.of(this)[name];
  });
}
defineInterface(ImageData);

function createImageData(args) {
  if (args.length < 2) return new ImageData(images.of(args[0]).width, images.of(args[0]).height);
  return new ImageData(Math.abs(toLong(args[0])), Math.abs(toLong(args[1])), args[2]);
}

function getImageData(surface, x, y, signedWidth, signedHeight, settings) {
  const [left, width] = forwards(toLong(x), toLong(signedWidth));
  const [top, height] = forwards(toLong(y), toLong(signedHeight));
  checkReadable(surface);
  return new ImageData(pixelsOf(surface.bitmap, left, top, width, height), width, height, settings);
}

/** `numbers` are x and y, and perhaps the dirty rectangle. */
function putImageData(bitmap, image, numbers) {
  const { data, width, height } = images.of(image);
  const [x, y, dirtyX = 0, dirtyY = 0, signedWidth = width, signedHeight = height] = numbers.map((it) => toLong(it));
  if (data.length === 0) throw domError('InvalidStateError', 'The source data has been detached.');
  const [left, dirtyWidth] = forwards(x + dirtyX, signedWidth);
  const [top, dirtyHeight] = forwards(y + dirtyY, signedHeight);
  writePixels(bitmap, data, [x, y, width, height], [left, top, left + dirtyWidth, top + dirtyHeight]);
}

module.exports = {
  ImageData,
  createImageData,
  fromClone: (args) => new ImageData(...args),
  getImageData,
  images,
  pixelsOf,
  putImageData,
};
