// Image files as pictures.

const { domError, notImplemented } = require('browser/realm/idl');

const natives = native('canvas');

/** Formats that browsers read, by how their files begin. */
const UNREAD_FORMATS = { GIF: /^GIF8/, WebP: /^RIFF.{4}WEBP/s, AVIF: /^.{4}ftypavi/s, BMP: /^BM/, SVG: /<svg[\s>]/ };
const SNIFFED_LENGTH = 512;

const undecodable = (name) => domError(name, 'The source image cannot be decoded.');

/** Null if it is no image. Throws for one that gyre cannot read or that is over the limit. */
function openImage(bytes, isTainted) {
  const opened = natives.openImage(bytes);
  if (opened !== undefined) return { bitmap: opened[0], width: opened[1], height: opened[2], isTainted };
  const start = String.fromCharCode(...bytes.subarray(0, SNIFFED_LENGTH));
  const format = Object.keys(UNREAD_FORMATS).find((name) => UNREAD_FORMATS[name].test(start));
  if (format !== undefined) throw notImplemented(`Reading ${format} images`);
  return null;
}

const isDecodable = (picture) => picture !== null && natives.decodeImage(picture.bitmap);

module.exports = { isDecodable, openImage, undecodable };
