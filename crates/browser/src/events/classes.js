// The event classes that only add fields. A field's default also gives its type.

const { CustomEvent, Event, eventState } = require('runtime/event/event');
const { defineInterface } = require('runtime/interface');

const MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const MODIFIER_FIELDS = { __proto__: null, Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' };

function convert(value, fallback) {
  if (value === undefined) return fallback;
  if (typeof fallback === 'string') return `${value}`;
  if (typeof fallback === 'number') return Number(value);
  return typeof fallback === 'boolean' ? Boolean(value) : value;
}

function addGetter(Class, name, field = name) {
  const get = function () {
    return eventState.of(this).fields[field];
  };
  Object.defineProperty(Class.prototype, name, { get, enumerable: true, configurable: true });
}

function define(name, Base, defaults, members = {}) {
  const fields = Object.keys(defaults);
  const Class = class extends Base {
    constructor(type, init = undefined) {
      if (arguments.length === 0) throw new TypeError('1 argument required');
      super(type, init);
      const state = eventState.of(this);
      state.fields ??= {};
      for (const field of fields) state.fields[field] = convert(init?.[field], defaults[field]);
      // Dispatch looks at these two.
      if ('relatedTarget' in defaults) state.relatedTarget = state.fields.relatedTarget;
      if (name !== 'MouseEvent') return;
      state.isMouseEvent = true;
      state.fields.which = state.fields.button + 1;
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  for (const field of fields) addGetter(Class, field);
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  defineInterface(Class);
  exports[name] = Class;
  return Class;
}

const related = {
  get relatedTarget() {
    return eventState.of(this).relatedTarget;
  },
};

function getModifierState(key) {
  return this[MODIFIER_FIELDS[key]] === true;
}

const UIEvent = define('UIEvent', Event, { view: null, detail: 0, which: 0 });
define('FocusEvent', UIEvent, { relatedTarget: null }, related);
define('InputEvent', UIEvent, { data: null, inputType: '', isComposing: false });
define('CompositionEvent', UIEvent, { data: '' });
const KEY = {
  key: '',
  code: '',
  location: 0,
  repeat: false,
  isComposing: false,
  keyCode: 0,
  charCode: 0,
  ...MODIFIERS,
};
define('KeyboardEvent', UIEvent, KEY, { getModifierState });
const MOUSE = { screenX: 0, screenY: 0, clientX: 0, clientY: 0, button: 0, buttons: 0, movementX: 0, movementY: 0 };
const MouseEvent = define('MouseEvent', UIEvent, { ...MOUSE, ...MODIFIERS, relatedTarget: null }, related);
for (const [alias, axis] of [
  ['x', 'X'],
  ['y', 'Y'],
  ['pageX', 'X'],
  ['pageY', 'Y'],
])
  addGetter(MouseEvent, alias, `client${axis}`);
for (const [axis, edge] of [
  ['X', 'left'],
  ['Y', 'top'],
]) {
  const get = function () {
    return this[`client${axis}`] - (this.target?.getBoundingClientRect?.()[edge] ?? 0);
  };
  Object.defineProperty(MouseEvent.prototype, `offset${axis}`, { get, enumerable: true, configurable: true });
}
Object.assign(MouseEvent.prototype, {
  getModifierState,
  initMouseEvent(type, bubbles, cancelable, ...values) {
    this.initEvent(type, bubbles, cancelable);
    const { fields } = eventState.of(this);
    const names = 'view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button'.split(' ');
    for (const [index, name] of names.entries()) fields[name] = convert(values[index], fields[name]);
  },
});
define('PointerEvent', MouseEvent, {
  pointerId: 0,
  width: 1,
  height: 1,
  pressure: 0,
  pointerType: '',
  isPrimary: false,
});
define('WheelEvent', MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 });
define('AnimationEvent', Event, { animationName: '', elapsedTime: 0, pseudoElement: '' });
define('AnimationPlaybackEvent', Event, { currentTime: null, timelineTime: null });
define('ErrorEvent', Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined });
define('FormDataEvent', Event, { formData: null });
define('HashChangeEvent', Event, { oldURL: '', newURL: '' });
define('MediaQueryListEvent', Event, { media: '', matches: false });
define('PageTransitionEvent', Event, { persisted: false });
define('PopStateEvent', Event, { state: null });
define('ProgressEvent', Event, { lengthComputable: false, loaded: 0, total: 0 });
define('PromiseRejectionEvent', Event, { promise: null, reason: undefined });
define('StorageEvent', Event, { key: null, oldValue: null, newValue: null, url: '', storageArea: null });
define('SubmitEvent', Event, { submitter: null });
define('TaskPriorityChangeEvent', Event, { previousPriority: '' });
define('ToggleEvent', Event, { oldState: '', newState: '' });
define('TransitionEvent', Event, { propertyName: '', elapsedTime: 0, pseudoElement: '' });

const CREATABLE = { __proto__: null, event: Event, htmlevent: Event, customevent: CustomEvent };
for (const name of ['FocusEvent', 'HashChangeEvent', 'KeyboardEvent', 'MouseEvent', 'StorageEvent', 'UIEvent']) {
  CREATABLE[name.toLowerCase()] = exports[name];
}

/** `document.createEvent`. Undefined for a name that it does not know. */
exports.createBlankEvent = (name) => {
  const Class = CREATABLE[name.toLowerCase().replace(/s$/, '')];
  if (Class === undefined) return undefined;
  const event = new Class('');
  eventState.of(event).isBlank = true;
  return event;
};
