// Stacks in V8's format. As in V8, the text is made when `stack` is first read, by `Error.prepareStackTrace` if set.

const { captureStack, framesOf, stackOfError } = native('errors');
const { classOf } = native('introspect');

const ENGINE_FRAME_LIMIT = 128;
const { defineProperty, getPrototypeOf } = Reflect;
const errorToString = Error.prototype.toString;

/** For an object whose stack was captured or relabelled: `{ stack, header, BaseError }`, and `text` once known. */
const records = new WeakMap();
let isPreparing = false;

/** The engine calls `a.b = function () {}` inside `f` "f/a.b", and an anonymous function there "f/<". */
function functionNameOf(displayName) {
  const name = displayName?.slice(displayName.lastIndexOf('/') + 1);
  return !name || name.endsWith('<') ? null : name.replace('.prototype.', '.');
}

/** The engine's frames hold no receiver and no function, so the questions about those have fixed answers. */
class CallSite {
  #name;
  #file;
  #line;
  #column;
  #evalOrigin;

  constructor([displayName, file, line, column]) {
    const inEval = /^(.*?) line (\d+) > (?:eval|Function)/.exec(file);
    this.#name = functionNameOf(displayName) ?? (inEval ? 'eval' : null);
    this.#file = inEval ? undefined : file;
    this.#evalOrigin = inEval ? `eval at <anonymous> (${inEval[1]}:${inEval[2]})` : undefined;
    this.#line = line;
    this.#column = column;
  }

  getThis() {}
  getFunction() {}
  getFunctionName() {
    return this.#name;
  }
  getMethodName() {
    return this.#name?.includes('.') ? this.#name.slice(this.#name.lastIndexOf('.') + 1) : null;
  }
  getFileName() {
    return this.#file;
  }
  getScriptNameOrSourceURL() {
    return this.#file;
  }
  getLineNumber() {
    return this.#line;
  }
  getColumnNumber() {
    return this.#column;
  }
  getEvalOrigin() {
    return this.#evalOrigin;
  }
  isEval() {
    return this.#evalOrigin !== undefined;
  }
  toString() {
    const place = `${this.#file ?? `${this.#evalOrigin}, <anonymous>`}:${this.#line}:${this.#column}`;
    return this.#name === null ? place : `${this.#name} (${place})`;
  }
}

for (const [name, answer] of Object.entries({
  getTypeName: null,
  getEnclosingLineNumber: null,
  getEnclosingColumnNumber: null,
  getPosition: null,
  getPromiseIndex: null,
  getScriptHash: '',
  isToplevel: true,
  isNative: false,
  isConstructor: false,
  isAsync: false,
  isPromiseAll: false,
})) {
  defineProperty(CallSite.prototype, name, { value: () => answer, writable: true, configurable: true });
}

/** Frames that V8 would not have: those of our error helpers, and of the error's own subclass constructors. */
function withoutErrorMaking(frames, error) {
  let start = 0;
  while (frames[start]?.[1].startsWith('node:internal/errors/')) start++;
  const constructors = [];
  for (let prototype = getPrototypeOf(error); prototype !== null; prototype = getPrototypeOf(prototype)) {
    const value = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
    if (typeof value === 'function') constructors.unshift(value.name);
  }
  for (const name of constructors) {
    if (start < frames.length && functionNameOf(frames[start][0]) === name) start++;
  }
  return frames.slice(start);
}

function headerOf(error) {
  try {
    return errorToString.call(error);
  } catch {
    return '<error>';
  }
}

function render(error, frames, header, BaseError) {
  const sites = frames.map((frame) => new CallSite(frame));
  const prepare = BaseError.prepareStackTrace ?? Error.prepareStackTrace;
  if (typeof prepare !== 'function' || isPreparing) {
    return [header ?? headerOf(error), ...sites.map((site) => exports.describeSite(site))].join('\n    at ');
  }
  isPreparing = true;
  try {
    return prepare.call(BaseError, error, sites);
  } finally {
    isPreparing = false;
  }
}

const capturedStack = {
  get() {
    let owner = this;
    while (owner !== null && !records.has(owner)) owner = getPrototypeOf(owner);
    const record = records.get(owner);
    if (record !== undefined && !('text' in record)) {
      record.text = render(owner, framesOf(record.stack), record.header, record.BaseError);
    }
    return record?.text;
  },
  set(text) {
    defineProperty(this, 'stack', { value: text, writable: true, configurable: true });
  },
  enumerable: false,
  configurable: true,
};

function frameLimit(limit) {
  return limit > 0 ? Math.min(Math.trunc(limit), ENGINE_FRAME_LIMIT) : 0;
}

/** `Error.captureStackTrace`. */
exports.capture = (target, below, BaseError) => {
  if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
  const limit = BaseError.stackTraceLimit;
  Object.defineProperty(target, 'stack', capturedStack);
  const record = typeof limit === 'number' ? { stack: captureStack(frameLimit(limit), below) } : { text: undefined };
  records.set(target, { ...record, header: records.get(target)?.header, BaseError });
};

/** The getter on `Error.prototype`. The text then becomes the error's own property. */
exports.inheritedStack = (receiver, BaseError) => {
  let error = receiver;
  while (error !== null && classOf(error) !== 'Error') {
    error = classOf(error) === 'Proxy' ? native('introspect').proxyParts(error)[0] : getPrototypeOf(Object(error));
  }
  if (error === null) return undefined;
  const record = records.get(error) ?? {};
  if ('text' in record) return record.text;
  const text = render(error, withoutErrorMaking(framesOf(stackOfError(error)), error), record.header, BaseError);
  // A frozen error keeps its text here instead.
  if (!defineProperty(error, 'stack', { value: text, writable: true, configurable: true }))
    records.set(error, { text });
  return text;
};

/** Gives the stack of a new error a first line other than its name and message. */
exports.setStackHeader = (error, header) => {
  records.set(error, { header });
};

/** The caller's stack, or that of the caller of `below`. */
exports.callSites = function callSites(limit, below = callSites) {
  return framesOf(captureStack(frameLimit(limit), below)).map((frame) => new CallSite(frame));
};

/** Source maps replace this. */
exports.describeSite = (site) => site.toString();
