// Deep trees, deep selectors and a full heap do not crash a page. The answer is the right one, not a browser's.
const { run } = require('./fixtures/child.js');

function visit() {
  const DEPTH = 6000;
  const nested = (open, middle, close) => open.repeat(DEPTH) + middle + close.repeat(DEPTH);
  let top = document.createElement('b');
  const leaf = top;
  for (let level = 0; level < DEPTH; level++) {
    const parent = document.createElement('i');
    parent.append(top);
    top = parent;
  }
  const scratch = document.createElement('div');
  const actions = {
    connect: () => document.body.append(top),
    serialize: () => top.outerHTML,
    clone: () => top.cloneNode(true).isEqualNode(top),
    // biome-ignore lint/performance/useDomNodeTextContent: both walk the tree
    text: () => top.textContent + top.innerText,
    dispatch: () => leaf.click(),
    style: () => getComputedStyle(leaf).color,
    match: () => leaf.matches(`${'i '.repeat(DEPTH)}b`),
    remove: () => top.remove(),
    markup: () => scratch.insertAdjacentHTML('beforeend', nested('<span>', '', '</span>')),
    templates: () => scratch.insertAdjacentHTML('beforeend', nested('<template>', '', '</template>')),
    'serialize templates': () => scratch.cloneNode(true).innerHTML,
    selector: () => document.querySelector(nested(':is(', 'a', ')')),
    declaration: () => scratch.style.setProperty('width', nested('calc(', '1px', ')')),
    sheet() {
      document.head.appendChild(document.createElement('style')).textContent = nested('@media all{', 'a{}', '}');
      return getComputedStyle(document.body).color;
    },
    colour() {
      new OffscreenCanvas(1, 1).getContext('2d').fillStyle = nested('rgb(', '0', ')');
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    try {
      action();
    } catch {
      // A refusal is a fine answer.
    }
    console.log(name, 'is survived');
  }
}

const deep = run(['--browser', 'page.js'], { files: { 'page.js': `(${visit})()` } });
console.log(`${deep.stdout}${deep.stderr}status ${deep.status ?? deep.signal}`);

const fill = 'for (const kept = []; ; ) try { kept.push(new Array(10000).fill(0)); } catch {}';
const parent = `new Worker('fill.js').onerror = ({ message }) => setTimeout(console.log, 0, 'the page goes on:', message)`;
for (const name of ['fill.js', 'parent.js']) {
  const files = { 'fill.js': fill, 'parent.js': parent };
  const { status, stdout, stderr } = run(['--max-old-space-size=32', '--browser', name], { files });
  console.log(name, status, stderr.includes('heap out of memory'), stdout.trim());
}
