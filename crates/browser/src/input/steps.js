// The steps of `--input`. The whole file is checked before the page runs; each action is then a task of user input.

const { keys } = require('browser/input/keys');
const { parseSteps } = require('browser/input/syntax');
const { SOURCE, queueTask, settings } = require('browser/loop');
const activation = require('browser/loop/activation');
const realm = require('browser/realm');

/** Between a key's going down and coming up, tasks that are ready get their turn. */
const KEY_GAP_MS = 1;
/** Between steps, a frame does. */
const STEP_GAP_MS = 1000 / settings.refreshRate + 1;
/** How long a step waits for its element to appear. */
const PATIENCE_MS = 1000;

const keyboard = () => require('browser/input/keyboard');
const mouse = () => require('browser/input/mouse');

/** As a user sees the page, so open shadow trees are searched too. */
function find(selector) {
  const { selectAll, selectFirst } = require('browser/tree/query');
  for (const roots = [realm.document]; roots.length > 0;) {
    const root = roots.shift();
    const found = selectFirst(root, selector);
    if (found !== null) return found;
    for (const { shadow } of selectAll(root, '*')) if (shadow?.state.mode === 'open') roots.push(shadow);
  }
  return null;
}

/** An action is `{ gap, run }`: the time before it, and what it does. With `selector`, `run` gets that element. */
function keyActions(pressed) {
  const downs = pressed.map((key) => ({
    gap: KEY_GAP_MS,
    run: () => keyboard().keyDown(key),
    activates: key.key !== 'Escape',
  }));
  return [...downs, ...pressed.toReversed().map((key) => ({ gap: KEY_GAP_MS, run: () => keyboard().keyUp(key) }))];
}

const VERBS = {
  __proto__: null,
  click({ selector }) {
    const moveTo = (element) => {
      if (!require('browser/style/cascade').isRendered(element)) throw new Error(`${selector} is not visible`);
      mouse().moveTo(element);
    };
    return [
      { gap: 0, selector, run: moveTo },
      { gap: 0, run: () => mouse().press(), activates: true },
      { gap: 0, run: () => mouse().release() },
    ];
  },
  type({ selector, text }) {
    const actionsFor = (character) =>
      keys.has(character)
        ? keyActions([keys.get(character)])
        : { gap: KEY_GAP_MS, run: () => keyboard().enterText(character) };
    return [
      { gap: 0, selector, run: (element) => require('browser/input/focus').focusElement(element) },
      ...Array.from(text).flatMap(actionsFor),
    ];
  },
  press: ({ names }) => keyActions(names.map((name) => keys.get(name))),
  wait: ({ ms }) => [{ gap: ms, run() {} }],
};

/** With no `line`, the error has its own. */
function atLine(file, line, steps) {
  try {
    return steps();
  } catch (error) {
    native('page').print(true, `gyre: ${file}:${line ?? error.line}: ${error.message}\n`);
    return native('page').stop(1);
  }
}

function actionsOf(step) {
  const actions = VERBS[step.verb](step);
  actions[0].gap += STEP_GAP_MS;
  return actions.map((action) => ({ ...action, line: step.line }));
}

function perform(actions, index, file, waited = 0) {
  if (index === actions.length) return;
  const { gap, line, selector, run, activates } = actions[index];
  const act = () => {
    const element = selector === undefined ? undefined : find(selector);
    if (element === null && waited < PATIENCE_MS) return perform(actions, index, file, waited + gap);
    if (element === null) throw new Error(`nothing matches ${selector}`);
    const { changes } = require('browser/tree/records');
    const { version } = changes;
    if (activates) Object.assign(activation, { hasBeenActive: true, lastActiveAt: native('clock').now() });
    run(element);
    if (changes.version !== version) native('page_loop').requestFrame();
    perform(actions, index + 1, file);
  };
  queueTask(SOURCE.userInput, () => atLine(file, line, act), gap);
}

/** Gives the function that starts the steps. */
exports.compile = (text, file) => {
  const actions = atLine(file, undefined, () => parseSteps(text)).flatMap(actionsOf);
  return () => perform(actions, 0, file);
};
