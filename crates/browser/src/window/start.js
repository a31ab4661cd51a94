// The first task of a page. Every start pays for this file and for `window/index.js`.

const realm = require('browser/realm');
const window = require('browser/window');

exports.start = () => {
  window.setUp(null, null);
  const { settings } = require('browser/loop');
  const { htmlOf } = require('browser/net/bytes');
  const path = settings.url.slice(settings.origin.length);
  if (settings.exposesInternals) realm.global.internalBinding = native;
  if (settings.steps !== undefined) {
    const perform = require('browser/input/steps').compile(settings.steps, settings.inputFile);
    realm.onLoaded = () => {
      realm.onLoaded = null;
      perform();
    };
  }
  if (settings.isScript) {
    const type = path.endsWith('.mjs') ? 'module' : '';
    const src = path.replace(/["&]/g, (character) => `&#${character.charCodeAt(0)};`);
    window.showDocument(
      `${settings.origin}/`,
      `<!doctype html><body><script type="${type}" src="${src}"></script>`,
      null,
    );
  } else {
    window.showDocument(settings.url, htmlOf({ bytes: native('folder').read(path), type: 'text/html' }), null);
  }
};
