// `script`: https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element

const { fire } = require('browser/events/target');
const { defineText } = require('browser/html/basic');
const { defineElement, each, reflect } = require('browser/html/define');
const { HTMLElement } = require('browser/html/element');
const { SOURCE, checkpointIfIdle, guard, queueTask } = require('browser/loop');
const { toggleAttribute } = require('browser/tree/attributes');
const { elementOf } = require('browser/tree/records');

const CLASSIC = /^((text|application)\/(x-)?(java|ecma)script|text\/(jscript|livescript|javascript1\.[0-5]))?$/;

/** Undefined for a block of data. */
function kindOf(element) {
  const type = (element.attribute('type') ?? '').trim().toLowerCase();
  if (CLASSIC.test(type)) return 'classic';
  return type === 'module' || type === 'importmap' ? type : undefined;
}

class Script {
  hasStarted = false;
  /** The parser that inserted it, until that finds nothing to run. */
  parser = null;
  /** A script that a script made is async unless it is told otherwise. */
  isForcedAsync = true;
  isExternal = false;
  isReady = false;
  /** Once it is ready: what runs it, or null if it could not be fetched. */
  #run = null;
  #document = null;

  constructor(element) {
    this.element = element;
  }

  prepare(line = 1) {
    const { element, parser } = this;
    if (this.hasStarted) return;
    const [kind, source, src] = [kindOf(element), element.text, element.attribute('src')];
    this.parser = null;
    if ((src === null && source === '') || !element.isConnected || kind === undefined) return;
    this.hasStarted = true;
    this.isForcedAsync &&= parser === null;
    this.isExternal = src !== null;
    this.#document = element.document;
    const { isActive, realm, url } = element.document;
    if (!isActive || (kind === 'classic' && element.has('nomodule'))) return;
    const modules = () => realm.require('browser/realm/modules');
    if (src === null && kind === 'importmap')
      return guard(() => modules().addImportMap(source, realm.baseUrl()), realm);
    if (src === null && kind === 'classic') return this.#runClassic(source, url, line);
    const href = src && kind !== 'importmap' ? element.document.resolveUrl(src) : null;
    if (src !== null && href === null) return queueTask(SOURCE.dom, () => fire(element.object, 'error'));
    const ready = this.#takeTurn(kind, parser);
    const moduleReady = (outcome) => ready(outcome && (() => modules().runModule(outcome)));
    if (src === null) modules().loadInlineModule(source, url, line, moduleReady);
    else if (kind === 'module') modules().loadModule(href, moduleReady, 'javascript', element.attribute('integrity'));
    else this.#fetchClassic(href, ready);
  }

  #fetchClassic(href, ready) {
    const { realm } = this.#document;
    const { charsetOf, decodeText } = realm.require('browser/net/bytes');
    const { loadResource, verified } = realm.require('browser/net/resource');
    const integrity = this.element.attribute('integrity');
    loadResource(href, this.element.has('crossorigin') ? 'cors' : 'no-cors', (arrived) => {
      const resource = verified(arrived, integrity);
      ready(
        resource && (() => this.#runClassic(decodeText(resource.bytes, charsetOf(resource.type)), resource.url, 1)),
      );
    });
  }

  /** Decides when it runs. Gives the function to call, with what runs it, once it has arrived. */
  #takeTurn(kind, parser) {
    const { element } = this;
    const loaded = this.#document.delayLoad();
    let proceed = () => parser.resume();
    if (element.has('async') || this.isForcedAsync) {
      proceed = () => this.execute();
    } else if (parser === null) {
      const inOrder = this.#document.part('orderedScripts', () => []);
      inOrder.push(this);
      proceed = () => {
        while (inOrder[0]?.isReady) inOrder.shift().execute();
      };
    } else if (kind === 'module' || element.has('defer')) {
      parser.deferred.push(this);
    } else {
      parser.blocker = this;
    }
    return (run) => {
      this.#run = run;
      this.isReady = true;
      proceed();
      loaded();
    };
  }

  #runClassic(source, url, line) {
    const document = this.#document;
    const outer = document.currentScript;
    document.currentScript = this.element.root.host === null ? this.element : null;
    guard(() => document.realm.runScript(source, url, line), document.realm);
    checkpointIfIdle();
    document.currentScript = outer;
  }

  execute() {
    const { object, document } = this.element;
    if (document !== this.#document || !document.isActive) return;
    this.#run?.();
    if (this.#run === null || this.isExternal) fire(object, this.#run === null ? 'error' : 'load');
  }
}

class HTMLScriptElement extends HTMLElement {
  static supports(type) {
    return ['classic', 'module', 'importmap'].includes(`${type}`);
  }

  get async() {
    const element = elementOf(this);
    return element.has('async') || (element.state.isForcedAsync && element.state.parser === null);
  }

  set async(value) {
    elementOf(this).state.isForcedAsync = false;
    toggleAttribute(elementOf(this), 'async', value);
  }
}
reflect(HTMLScriptElement, {
  src: 'url',
  crossOrigin: 'nullable',
  ...each('string', 'charset integrity type'),
  ...each('boolean', 'defer noModule'),
});
defineText(HTMLScriptElement);

function prepareUnlessParsed({ state }) {
  if (state.parser === null) state.prepare();
}

defineElement(HTMLScriptElement, {
  createState: (element) => new Script(element),
  connected: prepareUnlessParsed,
  childrenChanged: prepareUnlessParsed,
  attributeChanged(element, name, _, value) {
    if (name === 'src' && value !== null) prepareUnlessParsed(element);
  },
  cloned({ state }, copy) {
    copy.state.hasStarted = state.hasStarted;
  },
});

module.exports = { HTMLScriptElement };
