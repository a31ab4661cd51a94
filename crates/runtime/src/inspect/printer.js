// Walks a value for `inspect`: depth, cycles, proxies, custom inspectors and properties.
// What each kind of object looks like is in ./outline.js.

const { classOf, proxyParts } = native('introspect');
const { isStackOverflow } = require('runtime/errors');
const { inspect } = require('runtime/inspect');
const { arrange, indentLines } = require('runtime/inspect/layout');
const { Outline, outlineOf } = require('runtime/inspect/outline');
const { escapeText, quote, showPrimitive } = require('runtime/inspect/primitives');
const {
  classNameOf,
  isLanguagePrototype,
  isObject,
  ownConstructor,
  unwrapProxies,
} = require('runtime/inspect/reflect');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const BARE_KEY = /^[a-zA-Z_]\w*$/;
const INHERITED_LEVELS = 3;
/** Once the objects at one indentation have printed this many characters, no more are opened. */
const OUTPUT_LIMIT = 2 ** 27;

class Printer {
  /** The column at which the current object starts. */
  indent = 0;
  /** The objects that are open, outermost first. */
  ancestors = [];
  /** The targets of cycles; one's number is its position, from 1. */
  cycleTargets = [];
  lastOpenedLevel = 0;
  printedByIndent = [];

  constructor(settings) {
    this.settings = settings;
    this.depth = settings.depth ?? (settings.depth === null ? Infinity : Number.NaN);
  }

  style(text, role) {
    return this.settings.stylize(text, role);
  }

  /** `level` counts the objects around `value`. */
  show(value, level) {
    if (!isObject(value) && typeof value !== 'function') return showPrimitive(value, this.settings, this.indent);
    const kind = classOf(value);
    if (kind === 'Proxy') return this.showProxy(value, level);
    return this.showCustom(value, value, level) ?? this.showObject(value, kind, level);
  }

  showNested(value, level, step = 2) {
    this.indent += step;
    const text = this.show(value, level);
    this.indent -= step;
    return text;
  }

  showProxy(proxy, level) {
    const [target, handler] = proxyParts(proxy);
    if (target === null) return this.style('<Revoked Proxy>', 'special');
    if (this.settings.showProxy) {
      if (level > this.depth) return this.style('Proxy [Array]', 'special');
      const entries = [this.showNested(target, level + 1), this.showNested(handler, level + 1)];
      return this.arrange(Outline.bracketed('Proxy [', ']'), entries, level + 1);
    }
    const innermost = unwrapProxies(target);
    const custom = innermost === null ? undefined : this.showCustom(innermost, proxy, level);
    if (custom !== undefined) return custom;
    const inner =
      classOf(target) === 'Proxy' ? this.show(target, level) : this.showObject(target, classOf(target), level);
    return this.style('Proxy(', 'special') + inner + this.style(')', 'special');
  }

  /** Undefined when the object does not inspect itself. */
  showCustom(object, receiver, level) {
    if (!this.settings.customInspect) return undefined;
    const method = object[CUSTOM];
    if (typeof method !== 'function' || method === inspect || ownConstructor(object)?.prototype === object) {
      return undefined;
    }
    const depth = this.settings.depth === null ? null : this.depth - level;
    const result = method.call(receiver, depth, { stylize: null, ...this.settings }, inspect);
    if (result === receiver) return undefined;
    return typeof result === 'string' ? indentLines(result, this.indent) : this.show(result, level);
  }

  showObject(object, kind, level) {
    if (this.ancestors.includes(object)) {
      const number = this.cycleTargets.indexOf(object) + 1 || this.cycleTargets.push(object);
      return this.style(`[Circular *${number}]`, 'special');
    }
    const outline = outlineOf(object, kind, this.nameOf(object, kind, level), this);
    const inherited = this.settings.showHidden && level <= this.depth ? this.showInherited(object, level) : [];
    if (outline.whenEmpty !== null && outline.keys.length + inherited.length === 0) return outline.whenEmpty;
    if (level > this.depth) return outline.whenTooDeep ?? this.style(outline.placeholder(), 'special');

    const { indent } = this;
    const openCount = this.ancestors.push(object);
    this.lastOpenedLevel = level + 1;
    let entries;
    try {
      entries = this.showEntries(object, outline, inherited, level + 1);
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      const reason = 'Inspection interrupted prematurely. Maximum call stack size exceeded.';
      return this.style(`[${outline.title()}: ${reason}]`, 'special');
    } finally {
      this.indent = indent;
      this.ancestors.length = openCount - 1;
    }
    this.markCycleTarget(object, outline);
    const text = this.arrange(outline, entries, level + 1);
    this.printedByIndent[indent] = (this.printedByIndent[indent] ?? 0) + text.length;
    if (this.printedByIndent[indent] > OUTPUT_LIMIT) this.depth = -1;
    return text;
  }

  arrange(outline, entries, level) {
    return arrange(outline, entries, this.indent, this.lastOpenedLevel - level, this.settings);
  }

  markCycleTarget(object, outline) {
    const number = this.cycleTargets.indexOf(object) + 1;
    if (number === 0) return;
    const mark = this.style(`<ref *${number}>`, 'special');
    if (this.settings.compact === true) outline.open = `${mark} ${outline.open}`;
    else outline.head = outline.head === '' ? mark : `${mark} ${outline.head}`;
  }

  /** Null for an object with no prototype. */
  nameOf(object, kind, level) {
    const name = classNameOf(object);
    const prototype = name === null ? Object.getPrototypeOf(object) : null;
    if (prototype === null) return name;
    if (level > this.depth) return `${kind} <Complex prototype>`;
    const parent = this.nameOf(prototype, classOf(prototype), level + 1);
    return `${kind} <${parent ?? inspect(prototype, { ...this.settings, customInspect: false, depth: -1 })}>`;
  }

  showEntries(object, outline, inherited, level) {
    const { keys, list } = outline;
    const { sorted, compact } = this.settings;
    const entries = outline.showItems === null ? [] : outline.showItems(object, this, level);
    const firstSortable = list === null ? 0 : entries.length;
    const step = compact === true && list === null ? 3 : 2;
    for (let i = 0; i < keys.length; i++) {
      entries.push(
        outline.kind === 'Module'
          ? this.showExport(object, keys[i], level, step)
          : this.showProperty(object, keys[i], Object.getOwnPropertyDescriptor(object, keys[i]), level, step),
      );
    }
    for (let i = 0; i < inherited.length; i++) entries.push(inherited[i]);
    if (!sorted) return entries;
    const sortable = entries.splice(firstSortable);
    return entries.concat(sortable.sort(sorted === true ? undefined : sorted));
  }

  /** An export that its module has not reached yet throws when read. */
  showExport(namespace, key, level, step) {
    let descriptor;
    try {
      descriptor = Object.getOwnPropertyDescriptor(namespace, key);
    } catch {
      return `${this.showKey(key, true)}: ${this.style('<uninitialized>', 'special')}`;
    }
    return this.showProperty(namespace, key, descriptor, level, step);
  }

  /** The data and accessors, though not the methods, that the program's own classes provide. */
  showInherited(object, level) {
    const entries = [];
    const shadowed = new Set(Reflect.ownKeys(object)).add('constructor');
    let prototype = Object.getPrototypeOf(object);
    this.ancestors.push(object);
    for (let i = 0; i < INHERITED_LEVELS && prototype !== null && !isLanguagePrototype(prototype); i++) {
      for (const key of Reflect.ownKeys(prototype)) {
        const descriptor = Object.getOwnPropertyDescriptor(prototype, key);
        if (!shadowed.has(key) && typeof descriptor.value !== 'function') {
          const entry = this.showProperty(object, key, descriptor, level, this.settings.compact === true ? 3 : 2);
          entries.push(this.settings.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
        }
        shadowed.add(key);
      }
      prototype = Object.getPrototypeOf(prototype);
    }
    this.ancestors.pop();
    return entries;
  }

  showKey(key, enumerable) {
    let text;
    if (typeof key === 'symbol') text = this.style(escapeText(key.toString()), 'symbol');
    else if (key === '__proto__') return "['__proto__']";
    else text = BARE_KEY.test(key) ? this.style(key, 'name') : this.style(quote(key), 'string');
    return enumerable ? text : `[${text}]`;
  }

  /** With no `descriptor`, the property is inherited or has just been deleted. */
  showProperty(object, key, descriptor, level, step) {
    const found = descriptor ?? { value: object[key], enumerable: true };
    const text = this.showSlot(object, found, level, step);
    const overflows = step === 3 && require('runtime/inspect/width').displayWidth(text) > this.settings.breakLength;
    return `${this.showKey(key, found.enumerable)}:${overflows ? `\n${' '.repeat(this.indent + step)}` : ' '}${text}`;
  }

  showSlot(object, descriptor, level, step) {
    const { get, set } = descriptor;
    if (get === undefined) {
      return set === undefined ? this.showNested(descriptor.value, level, step) : this.style('[Setter]', 'special');
    }
    const label = set === undefined ? 'Getter' : 'Getter/Setter';
    const { getters } = this.settings;
    if (getters !== true && getters !== (set === undefined ? 'get' : 'set')) return this.style(`[${label}]`, 'special');
    const { indent } = this;
    let text;
    try {
      const value = get.call(object);
      text = this.showNested(value, level);
      if (isObject(value)) return `${this.style(`[${label}]`, 'special')} ${text}`;
    } catch (error) {
      this.indent = indent;
      text = `<Inspection threw (${this.showNested(error, level)})>`;
    }
    return `${this.style(`[${label}:`, 'special')} ${text}${this.style(']', 'special')}`;
  }
}

module.exports = { Printer };
