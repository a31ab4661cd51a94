// The call stack: the user's functions, on top of the callback that the loop started.

const { byId, element } = require('dom');
const { plural } = require('format');
const { functionName, hueOf, place } = require('names');

const MOST_FRAMES = 100;

function item(kind, hue, name, where) {
  return element('li', { class: kind, 'data-hue': hue }, element('span', {}, name), element('small', {}, where ?? ''));
}

/** Innermost first. */
exports.framesOf = (step) => {
  const frames = [];
  for (let frame = step.stack; frame; frame = frame.below) frames.push(frame);
  return frames;
};

/** Returns the top element. */
exports.show = (frames) => {
  const list = byId('stack');
  const hidden = Math.max(0, frames.length - MOST_FRAMES);
  const items = hidden > 0 ? [element('li', { class: 'empty' }, plural(hidden, 'more frame'))] : [];
  let hue;
  for (const [depth, { run, func, line }] of frames.toReversed().entries()) {
    if (run) hue = hueOf(run.callback);
    if (depth < hidden) continue;
    const { name, file, line: origin } = run?.callback ?? {};
    if (run) items.push(item('base', hue, name, file && `from ${place(file, origin)}`));
    else items.push(item('call', hue, functionName(func), place(func.file, line)));
  }
  if (items.length === 0) items.push(element('li', { class: 'empty' }, 'empty'));
  list.replaceChildren(...items);
  list.scrollTop = -list.scrollHeight;
  return items.at(-1);
};
