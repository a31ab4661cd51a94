// Follows the user's code line by line. This file alone runs in the debugger's realm, where there is no `require`.
//
// It sets breakpoints and no hook on every call, so built-ins and packages are still compiled in full.

const log = native;
const passesPerLine = log.passesPerLine();
const watcher = new Debugger();
// Otherwise the engine would compile these differently, or not at all.
watcher.allowUnobservedAsmJS = true;
watcher.allowUnobservedWasm = true;

/** The user's frames, outermost first, each with the place where it was last seen. */
const stack = [];
/** The breakpoints that have been hit or disarmed since the stack was last empty. */
const passed = new Set();
/** Where each frame that an `await` has taken off the stack stopped, and the number of that pause. */
const paused = new WeakMap();
let pauses = 0;

class Breakpoint {
  passes = 0;
  isArmed = false;

  constructor(owner, { offset, lineNumber, columnNumber }) {
    this.owner = owner;
    this.offset = offset;
    this.line = lineNumber;
    this.column = columnNumber;
  }

  arm() {
    this.passes = 0;
    if (!this.isArmed) this.owner.script.setBreakpoint(this.offset, this);
    this.isArmed = true;
  }

  disarm() {
    if (this.isArmed) this.owner.script.clearBreakpoint(this);
    this.isArmed = false;
    passed.add(this);
  }

  hit(frame) {
    forgetLostFrames();
    passed.add(this);
    if (++this.passes > passesPerLine) this.dropOut(frame);
    else if (!this.report(frame)) stop();
  }

  /** A function that is called often drops out whole, since one breakpoint left in it would slow every call. */
  dropOut(frame) {
    const isCall = stack.at(-1)?.frame !== frame;
    for (const breakpoint of isCall ? this.owner.breakpoints : [this]) breakpoint.disarm();
    log.skip(this.owner.id, this.line);
  }

  /** Whether the log has room for more. */
  report(frame) {
    const { owner, offset, line, column } = this;
    const top = stack.at(-1);
    if (top?.frame !== frame) return push(frame, { id: owner.id, line, column, offset });
    const isSamePass = top.line === line && top.offset < offset;
    top.line = line;
    top.offset = offset;
    return isSamePass || log.line(line);
  }
}

function push(frame, { id, line, column, offset }) {
  stack.push({ frame, id, line, column, offset });
  frame.onPop = leave;
  const pause = paused.get(frame);
  paused.delete(frame);
  return log.enter(id, line, column, pause?.number);
}

function exitOf(frame, completion) {
  if (completion === null) return 'stop';
  // To the engine, an async function that throws has returned its promise.
  if (frame.asyncPromise?.promiseState === 'rejected') return 'throw';
  return ['await', 'yield', 'throw', 'return'].find((key) => key in completion);
}

function leave(completion) {
  forgetLostFrames();
  // A frame can resume and end without passing a breakpoint, as when what it awaited is rejected.
  if (paused.has(this) && !push(this, paused.get(this))) return stop();
  const top = stack.at(-1);
  if (top?.frame !== this) return;
  const how = exitOf(this, completion);
  if (how === 'await') paused.set(this, { ...top, frame: null, number: pauses++ });
  pop(how);
}

/** The engine calls no hook while it unwinds from a stack overflow. */
function forgetLostFrames() {
  while (stack.length > 0 && !stack.at(-1).frame.onStack) pop('throw');
}

function pop(how) {
  stack.pop();
  log.leave(how);
  if (stack.length > 0) return;
  for (const breakpoint of passed) breakpoint.arm();
  passed.clear();
}

function stop() {
  stack.length = 0;
  passed.clear();
  watcher.onNewScript = undefined;
  watcher.removeAllDebuggees();
}

/** The engine offers none in an empty function, whose calls should show all the same. */
function placesIn(script) {
  const places = script.getPossibleBreakpoints();
  if (places.length > 0) return places;
  return [{ offset: script.mainOffset, lineNumber: script.startLine, columnNumber: script.startColumn }];
}

function follow(script, number, isTopLevel) {
  const owner = { script, id: log.addFunction(number, script.displayName, isTopLevel) };
  // The function that a CommonJS module is wrapped in starts on line zero.
  const isWrapper = !script.isFunction && script.startLine === 0;
  owner.breakpoints = isWrapper ? [] : placesIn(script).map((place) => new Breakpoint(owner, place));
  for (const breakpoint of owner.breakpoints) breakpoint.arm();
  for (const child of script.getChildScripts()) follow(child, number, isWrapper);
}

watcher.onNewScript = (script) => {
  if (script.format !== 'js' || !log.isUsers(script.url)) return;
  const { introductionType, text, startLine } = script.source;
  if (introductionType === 'eval' || introductionType === 'Function') return;
  const number = log.addScript(script.url, text, startLine);
  if (number !== undefined) follow(script, number, true);
};

exports.attach = (program) => {
  watcher.addDebuggee(program);
  return watcher;
};
