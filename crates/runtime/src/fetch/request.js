// Request (https://fetch.spec.whatwg.org/#request-class). fetch itself uses the state without the object.

const { extractBody, includeBody } = require('runtime/fetch/body');
const { HeaderList, headerListFrom, wrapHeaders } = require('runtime/fetch/headers');
const { NO_MEMBERS, parseUrl, requireArguments, toByteString, toDictionary } = require('runtime/fetch/idl');
const { isToken } = require('runtime/http/syntax');
const { createSlot, defineInterface } = require('runtime/interface');

const requestSlot = createSlot('Request');

const NORMALIZED_METHODS = ['GET', 'POST', 'PUT', 'DELETE', 'HEAD', 'OPTIONS', 'QUERY'];
const FORBIDDEN_METHODS = ['CONNECT', 'TRACE', 'TRACK'];

const CHOICES = {
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  credentials: ['omit', 'same-origin', 'include'],
  duplex: ['half'],
  mode: ['navigate', 'same-origin', 'no-cors', 'cors'],
  priority: ['high', 'low', 'auto'],
  redirect: ['follow', 'manual', 'error'],
  referrerPolicy: [
    '',
    'no-referrer',
    'no-referrer-when-downgrade',
    'same-origin',
    'origin',
    'strict-origin',
    'origin-when-cross-origin',
    'strict-origin-when-cross-origin',
    'unsafe-url',
  ],
};
const CHOICE_NAMES = Object.keys(CHOICES);
const OPTION_NAMES = [
  ...CHOICE_NAMES,
  'body',
  'headers',
  'integrity',
  'keepalive',
  'method',
  'referrer',
  'signal',
  'window',
];

function newState(url) {
  return {
    url,
    method: 'GET',
    headers: new HeaderList(),
    body: null,
    /** The signal that was given. A Request shows one of its own that follows it. */
    signal: null,
    cache: 'default',
    credentials: 'same-origin',
    duplex: 'half',
    mode: 'cors',
    priority: 'auto',
    redirect: 'follow',
    referrerPolicy: '',
    referrer: 'about:client',
    integrity: '',
    keepalive: false,
    publicHeaders: null,
    publicSignal: null,
  };
}

const copyState = (state) => ({ ...state, headers: state.headers.copy(), publicHeaders: null, publicSignal: null });

function checkedUrl(text) {
  const url = parseUrl(text);
  if (!text.includes('@') || (url.username === '' && url.password === '')) return url;
  throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
}

function checkedMethod(given) {
  const method = toByteString(given);
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  const upper = method.toUpperCase();
  if (FORBIDDEN_METHODS.includes(upper)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return NORMALIZED_METHODS.includes(upper) ? upper : method;
}

function checkedChoice(name, given) {
  const choice = `${given}`;
  if (CHOICES[name].includes(choice)) return choice;
  throw new TypeError(`RequestInit: ${choice} is not an accepted type. Expected one of ${CHOICES[name].join(', ')}.`);
}

function checkedSignal(signal) {
  if (signal === null || signal instanceof require('runtime/event/abort').AbortSignal) return signal;
  const shown = require('runtime/inspect').inspect(signal);
  throw new TypeError(`RequestInit: Expected signal ("${shown}") to be an instance of AbortSignal.`);
}

function applyOptions(state, init) {
  const { dispatcher, headers, integrity, keepalive, method, referrer, signal } = init;
  // Ignoring it could send traffic around a proxy.
  if (dispatcher !== undefined) throw require('runtime/errors').notImplemented("fetch's dispatcher option");
  for (const name of CHOICE_NAMES) if (init[name] !== undefined) state[name] = checkedChoice(name, init[name]);
  if (method !== undefined) state.method = checkedMethod(method);
  if (headers !== undefined) state.headers = headerListFrom(headers);
  if (signal !== undefined) state.signal = checkedSignal(signal);
  if (referrer !== undefined) state.referrer = referrer === '' ? '' : parseUrl(`${referrer}`).href;
  if (integrity !== undefined) state.integrity = `${integrity}`;
  if (keepalive !== undefined) state.keepalive = Boolean(keepalive);

  if (state.mode === 'navigate') throw new TypeError('Request constructor: invalid request mode navigate.');
  if (state.cache === 'only-if-cached' && state.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  if (state.mode === 'no-cors' && !['GET', 'HEAD', 'POST'].includes(state.method)) {
    throw new TypeError(`'${state.method} is unsupported in no-cors mode.`);
  }
}

/** `state.body` is that of the request it was copied from, if any. */
function applyBody(state, init) {
  const given = init.body ?? null;
  if (given === null && state.body === null) return;
  if (state.method === 'GET' || state.method === 'HEAD')
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  if (given === null) {
    if (state.body.isUnusable)
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    state.body = state.body.transfer();
    return;
  }
  state.body = extractBody(given, state.headers);
  if (state.body.isReplayable) return;
  if (state.keepalive) throw new TypeError('keepalive');
  if (init.duplex === undefined) throw new TypeError('RequestInit: duplex option is required when sending a body.');
}

/** The state of `new Request(input, init)`. */
function requestStateFrom(input, init) {
  const original = requestSlot.peek(input);
  const state = original ? copyState(original) : newState(checkedUrl(`${input}`));
  const options = toDictionary(init, 'RequestInit');
  // A request that a script has altered no longer comes from where the original did.
  if (original && OPTION_NAMES.some((name) => options[name] !== undefined))
    Object.assign(state, { referrer: 'about:client', referrerPolicy: '' });
  if (options !== NO_MEMBERS) applyOptions(state, options);
  applyBody(state, options);
  return state;
}

class Request {
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 1, 'Request constructor');
    requestSlot.fill(this, requestStateFrom(input, init));
  }

  get url() {
    return requestSlot.of(this).url.href;
  }

  get headers() {
    const state = requestSlot.of(this);
    state.publicHeaders ??= wrapHeaders(state.headers);
    return state.publicHeaders;
  }

  get signal() {
    const state = requestSlot.of(this);
    state.publicSignal ??= require('runtime/event/abort').AbortSignal.any(state.signal ? [state.signal] : []);
    return state.publicSignal;
  }

  get destination() {
    return '';
  }

  get isReloadNavigation() {
    return false;
  }

  get isHistoryNavigation() {
    return false;
  }

  clone() {
    const state = requestSlot.of(this);
    if (state.body?.isUnusable) throw new TypeError('unusable');
    return requestSlot.fill(Object.create(Request.prototype), {
      ...copyState(state),
      body: state.body?.clone() ?? null,
    });
  }
}

const OPTIONS_SHOWN = [
  'referrer',
  'referrerPolicy',
  'mode',
  'credentials',
  'cache',
  'redirect',
  'integrity',
  'keepalive',
];
const MEMBERS_SHOWN = [
  'method',
  'url',
  'headers',
  'destination',
  ...OPTIONS_SHOWN,
  'isReloadNavigation',
  'isHistoryNavigation',
  'signal',
];

for (const name of ['method', 'duplex', ...OPTIONS_SHOWN]) {
  Object.defineProperty(Request.prototype, name, {
    configurable: true,
    get() {
      return requestSlot.of(this)[name];
    },
  });
}
includeBody(Request, requestSlot);
defineInterface(Request, (request) => Object.fromEntries(MEMBERS_SHOWN.map((name) => [name, request[name]])));

module.exports = { Request, requestStateFrom };
