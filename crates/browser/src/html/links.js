// `a` and `area`.

const { defineText } = require('browser/html/basic');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { defineAccessor } = require('browser/realm/idl');
const { URL } = require('runtime/url');

class HTMLAnchorElement extends HTMLElement {}
class HTMLAreaElement extends HTMLElement {}

function follow(link) {
  if (!link.document.isActive) return;
  const { navigate, reportNavigation } = link.document.realm.require('browser/window/history');
  const isElsewhere = link.has('download') || !['', '_self'].includes(link.attribute('target') ?? '');
  (isElsewhere ? reportNavigation : navigate)(link.object.href);
}

for (const Class of [HTMLAnchorElement, HTMLAreaElement]) {
  reflect(Class, { href: 'url', relList: 'tokens rel', ...each('string', 'download hreflang name rel target type') });
  for (const part of 'origin protocol username password host hostname port pathname search hash'.split(' ')) {
    const get = function () {
      return URL.parse(this.href)?.[part] ?? (part === 'protocol' ? ':' : '');
    };
    const set = function (value) {
      if (URL.canParse(this.href)) this.href = Object.assign(new URL(this.href), { [part]: value }).href;
    };
    defineAccessor(Class.prototype, part, get, part === 'origin' ? undefined : set);
  }
  Class.prototype.toString = function () {
    return this.href;
  };
  defineElement(Class, { activation: (link) => (link.has('href') ? { run: () => follow(link) } : undefined) });
}
defineText(HTMLAnchorElement);

module.exports = { HTMLAnchorElement, HTMLAreaElement };
