// The text-to-bytes codecs by name. The numbers are those of `Encoding` in codec.rs.

const UTF8 = 0;
const UTF16LE = 1;
const LATIN1 = 2;
const ASCII = 3;
const BASE64 = 4;
const BASE64URL = 5;
const HEX = 6;

const NAMES = ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];

/** The codec for an encoding's name in any case, or -1. */
function codecOf(name) {
  switch (name) {
    case 'utf8':
    case 'utf-8':
      return UTF8;
    case 'hex':
      return HEX;
    case 'base64':
      return BASE64;
    case 'latin1':
    case 'binary':
      return LATIN1;
    case 'ascii':
      return ASCII;
    case 'base64url':
      return BASE64URL;
    case 'utf16le':
    case 'utf-16le':
    case 'ucs2':
    case 'ucs-2':
      return UTF16LE;
    default: {
      const lowered = `${name}`.toLowerCase();
      return lowered === name ? -1 : codecOf(lowered);
    }
  }
}

/** The usual spelling of an encoding's name, 'utf8' when none is given, and undefined for an unknown one. */
const normalizeEncoding = (name) =>
  name === undefined || name === null || name === '' ? 'utf8' : NAMES[codecOf(name)];

module.exports = { ASCII, BASE64, BASE64URL, HEX, LATIN1, UTF8, UTF16LE, codecOf, normalizeEncoding };
