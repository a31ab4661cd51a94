// The page's folder as a web server.

const { settings } = require('browser/loop');

const TYPES = {
  __proto__: null,
  css: 'text/css',
  gif: 'image/gif',
  htm: 'text/html; charset=utf-8',
  html: 'text/html; charset=utf-8',
  jpeg: 'image/jpeg',
  jpg: 'image/jpeg',
  cjs: 'text/javascript',
  js: 'text/javascript',
  json: 'application/json',
  mjs: 'text/javascript',
  mp3: 'audio/mpeg',
  mp4: 'video/mp4',
  ogg: 'audio/ogg',
  png: 'image/png',
  svg: 'image/svg+xml',
  txt: 'text/plain; charset=utf-8',
  wasm: 'application/wasm',
  wav: 'audio/wav',
  webm: 'video/webm',
  xml: 'application/xml',
};

/** How long an answer takes. As with a real server, tasks that are ready now come first. */
exports.LATENCY_MS = 1;

exports.isInFolder = (href) => href.startsWith(`${settings.origin}/`);

/** `{ bytes, type }`, or null if there is no such file. */
exports.readFile = (href) => {
  const path = href
    .slice(settings.origin.length)
    .replace(/[?#].*/s, '')
    .replace(/\/$/, '/index.html');
  const bytes = native('folder').read(path);
  return bytes === undefined
    ? null
    : { bytes, type: TYPES[/\.(\w+)$/.exec(path)?.[1].toLowerCase()] ?? 'application/octet-stream' };
};
