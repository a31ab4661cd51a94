// MIME types and their parameters, after https://mimesniff.spec.whatwg.org/#parsing-a-mime-type

const { codedError } = require('runtime/errors');

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
const LEADING_SPACE = /^[\r\n\t ]+/;
const TRAILING_SPACE = /(?<![\r\n\t ])[\r\n\t ]+$/;
/** A name, then a quoted value (what follows its closing mark is ignored) or a bare one. */
const PARAMETER = /;[\r\n\t ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*)[^;]*|([^;]*)))?/gs;

function syntaxError(part, whole, index) {
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid${index === -1 ? '' : ` at ${index}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

function checkedToken(token, part, whole = token) {
  const index = token.search(NOT_TOKEN);
  if (token === '' || index !== -1) throw syntaxError(part, whole, index);
  return token;
}

const isToken = (text) => text !== '' && !NOT_TOKEN.test(text);

class MIMEParams {
  #values = new Map();

  delete(name) {
    this.#values.delete(name);
  }

  get(name) {
    return this.#values.get(name) ?? null;
  }

  has(name) {
    return this.#values.has(name);
  }

  set(name, value) {
    const key = checkedToken(`${name}`, 'parameter name');
    const text = `${value}`;
    const index = text.search(NOT_QUOTABLE);
    if (index !== -1) throw syntaxError('parameter value', text, index);
    this.#values.set(key, text);
  }

  *entries() {
    yield* this.#values.entries();
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  toString() {
    const serialize = ([name, value]) => `${name}=${isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`}`;
    return Array.from(this.#values, serialize).join(';');
  }
}

/** Parameters that are malformed or repeated are dropped. */
function parseParameters(text) {
  const params = new MIMEParams();
  for (const [, name, quoted, bare = ''] of text.matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\(.)/gs, '$1') ?? bare.replace(TRAILING_SPACE, '');
    const isValid = isToken(name) && (quoted !== undefined || value !== '') && !NOT_QUOTABLE.test(value);
    if (isValid && !params.has(name.toLowerCase())) params.set(name.toLowerCase(), value);
  }
  return params;
}

class MIMEType {
  #type;
  #subtype;
  #params;

  constructor(input) {
    const whole = `${input}`;
    const text = whole.replace(LEADING_SPACE, '').replace(TRAILING_SPACE, '');
    const slash = text.indexOf('/');
    const type = checkedToken(slash === -1 ? text : text.slice(0, slash), 'type', whole);
    if (slash === -1) throw syntaxError('type', whole, -1);
    const [subtype] = text.slice(slash + 1).split(';', 1);
    this.#type = type.toLowerCase();
    this.#subtype = checkedToken(subtype.replace(TRAILING_SPACE, ''), 'subtype', whole).toLowerCase();
    this.#params = parseParameters(text.slice(slash + 1 + subtype.length));
  }

  /** Null where the constructor would find a syntax error. */
  static parse(input) {
    try {
      return new MIMEType(input);
    } catch (error) {
      if (error?.code === 'ERR_INVALID_MIME_SYNTAX') return null;
      throw error;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = checkedToken(`${value}`, 'type').toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = checkedToken(`${value}`, 'subtype').toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = MIMEParams.prototype.toString.call(this.#params);
    return `${this.#type}/${this.#subtype}${params === '' ? '' : ';'}${params}`;
  }
}

function alias({ prototype }, key, original) {
  Object.defineProperty(prototype, key, Object.getOwnPropertyDescriptor(prototype, original));
}

alias(MIMEParams, 'toJSON', 'toString');
alias(MIMEParams, Symbol.iterator, 'entries');
alias(MIMEType, 'toJSON', 'toString');

module.exports = { MIMEParams, MIMEType };
