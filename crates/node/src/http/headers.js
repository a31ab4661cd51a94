// The header and trailer methods of OutgoingMessage, and the checks that keep line breaks out of a head.

const { leniencyOf } = require('node/http/options');
const { kOutput } = require('node/http/output');
const { fieldKey, isFieldValue } = require('runtime/http/syntax');
const { validateString } = require('runtime/validate');

const errors = () => require('node/http/errors');

const NO_HEADERS = Object.freeze([]);

function checkedKey(name, role) {
  const key = fieldKey(name);
  if (key === undefined) throw errors().invalidToken(role || 'Header name', name);
  return key;
}

function validateHeaderName(name, label) {
  checkedKey(name, label);
}

function validateHeaderValue(name, value, lenient) {
  if (value === undefined) throw errors().missingValue(name);
  if (!isFieldValue(value, lenient)) throw errors().invalidCharacter('header content', name);
}

/** As `validateHeaderValue`, but as lenient as the server or request behind `message` is. */
function checkValue(message, name, value, place = 'header content') {
  if (value === undefined) throw errors().missingValue(name);
  if (typeof value === 'number' || isFieldValue(value, false)) return;
  const isLenient = leniencyOf(message[kOutput].owner ?? {}) !== 'strict';
  if (!isLenient || !isFieldValue(value, true)) throw errors().invalidCharacter(place, name);
}

/** Calls `visit(name, value)` for fields given as an object, a list of pairs, or names and values in turn. */
function forEachField(fields, visit) {
  if (!Array.isArray(fields)) {
    const names = Object.keys(fields);
    for (let at = 0; at < names.length; at++) visit(names[at], fields[names[at]]);
  } else if (Array.isArray(fields[0])) {
    for (const pair of fields) visit(pair[0], pair[1]);
  } else {
    if (fields.length % 2 !== 0) throw errors().invalidArgValue('headers', fields);
    for (let at = 0; at < fields.length; at += 2) visit(fields[at], fields[at + 1]);
  }
}

function refuseIfSent(message, verb) {
  if (message._header) throw errors().headersSent(verb);
}

function indexOfKey(headers, key) {
  for (let at = 0; at < headers.length; at += 3) if (headers[at] === key) return at;
  return -1;
}

const headersOf = (message) => message[kOutput].headers ?? NO_HEADERS;

function lookupKey(name) {
  validateString(name, 'name');
  return fieldKey(name);
}

/** Column 0 holds keys and column 1 names. */
const column = (message, index) => headersOf(message).filter((_, at) => at % 3 === index);

function valuesBy(message, index, table) {
  const headers = headersOf(message);
  for (let at = 0; at < headers.length; at += 3) table[headers[at + index]] = headers[at + 2];
  return table;
}

const headerMethods = {
  get headersSent() {
    return Boolean(this._header);
  },

  setHeader(name, value) {
    refuseIfSent(this, 'set');
    const key = checkedKey(name);
    checkValue(this, name, value);
    const output = this[kOutput];
    const { headers } = output;
    if (headers === null) {
      output.headers = [key, name, value];
      return this;
    }
    const known = indexOfKey(headers, key);
    const at = known === -1 ? headers.length : known;
    headers[at] = key;
    headers[at + 1] = name;
    headers[at + 2] = value;
    return this;
  },

  setHeaders(headers) {
    refuseIfSent(this, 'set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw errors().invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  appendHeader(name, value) {
    refuseIfSent(this, 'append');
    const headers = headersOf(this);
    const at = indexOfKey(headers, checkedKey(name));
    if (at === -1) return this.setHeader(name, value);
    checkValue(this, name, value);
    headers[at + 2] = [].concat(headers[at + 2], value);
    return this;
  },

  getHeader(name) {
    const key = lookupKey(name);
    const headers = headersOf(this);
    const at = indexOfKey(headers, key);
    return at === -1 ? undefined : headers[at + 2];
  },

  hasHeader(name) {
    const key = lookupKey(name);
    return indexOfKey(headersOf(this), key) !== -1;
  },

  getHeaderNames() {
    return column(this, 0);
  },

  getRawHeaderNames() {
    return column(this, 1);
  },

  getHeaders() {
    return valuesBy(this, 0, { __proto__: null });
  },

  _renderHeaders() {
    refuseIfSent(this, 'render');
    return valuesBy(this, 1, {});
  },

  /** Removing a header that would be added by default keeps it out. */
  removeHeader(name) {
    const key = lookupKey(name);
    refuseIfSent(this, 'remove');
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    const headers = headersOf(this);
    const at = indexOfKey(headers, key);
    if (at !== -1) headers.splice(at, 3);
  },

  addTrailers(trailers) {
    this._trailer = '';
    forEachField(trailers, (name, value) => {
      const key = checkedKey(name, 'Trailer name');
      const values = [].concat(value);
      for (const line of this[kOutput].uniqueKeys?.has(key) ? [values.join('; ')] : values) {
        const text = `${line}`;
        checkValue(this, name, text, 'trailer content');
        this._trailer += `${name}: ${text}\r\n`;
      }
    });
  },
};

module.exports = {
  checkedKey,
  checkValue,
  forEachField,
  headerMethods,
  refuseIfSent,
  validateHeaderName,
  validateHeaderValue,
};
