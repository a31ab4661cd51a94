// The shortest edit between two sequences: E. Myers, "An O(ND) Difference Algorithm and Its Variations" (1986).

const { validateString } = require('runtime/validate');

const ONLY_ACTUAL = 1;
const SHARED = 0;
const ONLY_EXPECTED = -1;
/** The search keeps edits² / 2 integers. Beyond this many, what is left is reported as replaced whole. */
const MOST_EDITS = 8192;

// Round `d` holds, for each split of `d` edits, how far into `actual` they reach. Entry `i` has dropped `i` items
// of `actual` and `d - i` of `expected`.
const dropsExpected = (previous, i) => i === 0 || (i < previous.length && previous[i - 1] < previous[i]);

function search(actual, expected, isSame) {
  const rounds = [];
  for (let edits = 0; edits <= MOST_EDITS; edits++) {
    const previous = rounds.at(-1);
    const reach = new Int32Array(edits + 1);
    rounds.push(reach);
    for (let i = 0; i <= edits; i++) {
      let x = 0;
      if (edits > 0) x = dropsExpected(previous, i) ? previous[i] : previous[i - 1] + 1;
      let y = x + edits - 2 * i;
      while (x < actual.length && y < expected.length && isSame(actual[x], expected[y])) {
        x++;
        y++;
      }
      reach[i] = x;
      if (x >= actual.length && y >= expected.length) return { rounds, split: i };
    }
  }
  return { rounds, split: MOST_EDITS / 2 };
}

/** Each step is `[side, item]`; a shared one also has the item of `expected`, which `isSame` may let differ. */
function editScript(actual, expected, isSame = Object.is) {
  let { rounds, split } = search(actual, expected, isSame);
  let x = rounds.at(-1)[split];
  let y = x + rounds.length - 1 - 2 * split;
  const unsearched = [
    ...Array.from(actual.slice(x), (item) => [ONLY_ACTUAL, item]),
    ...Array.from(expected.slice(y), (item) => [ONLY_EXPECTED, item]),
  ];
  const steps = [];
  const shareBackTo = (start) => {
    while (x > start) steps.push([SHARED, actual[--x], expected[--y]]);
  };
  for (let edits = rounds.length - 1; edits > 0; edits--) {
    const previous = rounds[edits - 1];
    if (dropsExpected(previous, split)) {
      shareBackTo(previous[split]);
      if (--y < expected.length) steps.push([ONLY_EXPECTED, expected[y]]);
    } else {
      shareBackTo(previous[--split] + 1);
      if (--x < actual.length) steps.push([ONLY_ACTUAL, actual[x]]);
    }
  }
  shareBackTo(0);
  return steps.reverse().concat(unsearched);
}

function validateText(value, name) {
  if (!Array.isArray(value)) validateString(value, name);
  else for (const [index, item] of value.entries()) validateString(item, `${name}[${index}]`);
}

function diff(actual, expected) {
  if (actual === expected) return [];
  validateText(actual, 'actual');
  validateText(expected, 'expected');
  return editScript(actual, expected).map(([side, item]) => [side, item]);
}

module.exports = { diff, editScript, ONLY_ACTUAL, SHARED };
