// Records the programs in `fixtures` with `gyre view`, and works the pages in Chromium as a user would.

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { after, afterEach, before, test } = require('node:test');
const { Chromium } = require('./chromium.js');

const FIXTURES = join(__dirname, 'fixtures');
const scratch = fs.mkdtempSync(join(tmpdir(), 'gyre-view-'));
let chromium;
let pages = 0;

const gyre = (args, cwd = FIXTURES) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });

async function view(args, cwd) {
  const page = join(scratch, `${++pages}.html`);
  const run = gyre(['view', '-o', page, ...args], cwd);
  assert.ok(fs.existsSync(page), run.stderr);
  await chromium.open(page);
  return run;
}

/** What is on the screen. */
const look = () =>
  chromium.evaluate(() => {
    const texts = (selector, root = document) => [...root.querySelectorAll(selector)].map((node) => node.textContent);
    const lanes = [...document.querySelectorAll('.lane')].map((lane) => [lane.dataset.lane, texts('.chip span', lane)]);
    const [step, steps] = texts('#position')[0].replaceAll(',', '').split(' of ').map(Number);
    return {
      step,
      steps,
      what: texts('#what')[0],
      why: texts('#why')[0],
      line: Number(texts('.line.current button')[0]),
      source: texts('.line').join('\n'),
      stack: texts('#stack span'),
      lanes: Object.fromEntries(lanes),
      ring: [...document.querySelectorAll('#ring .current')].map((badge) => badge.dataset.stop),
      console: texts('#console div').join(''),
    };
  });

async function pressUntil(key, wanted) {
  for (;;) {
    await chromium.press(key);
    const seen = await look();
    if (wanted.test(seen.what)) return seen;
    assert.ok(seen.step < seen.steps, `no step says ${wanted}`);
  }
}

before(async () => {
  chromium = await Chromium.launch(join(scratch, 'profile'));
});

afterEach(() => {
  assert.deepEqual(chromium.faults.splice(0), []);
  assert.deepEqual(
    chromium.requests.filter((url) => !url.startsWith('file:')),
    [],
  );
});

after(async () => {
  await chromium.close();
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

test('shows the stack, the queues and the phase at each output', async () => {
  const { stdout } = await view(['order.js']);
  assert.equal(stdout, gyre(['order.js']).stdout);

  const script = await pressUntil('o', /hello, script/);
  assert.equal(script.line, 4);
  assert.deepEqual(script.stack, ['script', 'order.js', 'greet']);
  assert.deepEqual(script.lanes.tick, ["greet('tick')"]);
  assert.deepEqual(script.lanes.microtask, ["console.log('then')", 'rest of load']);
  assert.deepEqual(script.lanes.immediate, ["console.log('immediate')"]);
  assert.deepEqual(script.ring, ['entry']);

  const resumed = await pressUntil('o', /hello, await/);
  assert.deepEqual(resumed.stack, ['microtask', 'load', 'greet']);
  assert.deepEqual(resumed.lanes.microtask, []);
  assert.deepEqual(resumed.ring, ['entry', 'microtask']);
  assert.equal(resumed.console, 'hello, script\nhello, tick\nthen\nhello, await\n');

  assert.deepEqual((await pressUntil('o', /immediate/)).ring, ['check']);
  await chromium.press('c');
  assert.equal((await look()).line, 14);
  await chromium.press('End');
  assert.equal((await look()).console, stdout);
});

test('steps back through exactly what it showed going forward', async () => {
  await chromium.press('Home');
  const forward = [await look()];
  while (forward.at(-1).step < forward[0].steps) forward.push(await pressUntil('ArrowRight', /./));
  assert.equal(forward.find(({ what }) => /'then'.* joins the microtask queue/.test(what)).line, 16);
  assert.ok(forward.some(({ lanes }) => lanes['thread 1'].length === 1));
  assert.match(forward.find(({ what }) => what === "The loop runs greet('tick')").why, /tick/);
  for (const expected of forward.reverse().slice(1)) {
    // The source scrolls only when it has to, so which lines are in sight depends on the direction.
    assert.deepEqual({ ...(await pressUntil('ArrowLeft', /./)), source: expected.source }, expected);
  }
});

test('plays to the end', async () => {
  await chromium.press(']', ']', ']', ']', ' ');
  await chromium.evaluate(async () => {
    while (document.getElementById('play').textContent !== 'Play') await new Promise(requestAnimationFrame);
  });
  assert.match((await look()).what, /The end/);
});

test('keeps markup, line separators, a BOM and CRLF as text', async () => {
  const text = '</script><!--<script><img src=x onerror=document.body.remove()>\u2028&amp;';
  fs.writeFileSync(join(scratch, '<b>é 名.mjs'), `\ufeffconsole.log(\`${text}\`);\r\nconsole.log('next');\r\n`);
  await view(['<b>é 名.mjs'], scratch);
  const seen = await pressUntil('o', /next/);
  assert.equal(seen.console, `${text}\nnext\n`);
  assert.deepEqual(seen.stack.slice(-1), ['<b>é 名.mjs']);
  assert.ok(seen.source.startsWith(`1console.log(\`${text.split('\u2028')[0]}\n`));
  assert.match(seen.source, new RegExp(`^${seen.line}console.log\\('next'\\);$`, 'm'));
});

test('leaves out the passes of a hot loop, and follows what comes after', async () => {
  assert.equal((await view(['hot.js'])).stdout, '57000000\n832040\noverflowed\n9\n');
  const afterLoop = await pressUntil('o', /57000000/);
  assert.ok(afterLoop.steps < 500, `${afterLoop.steps} steps`);
  assert.equal(afterLoop.line, 6);
  assert.deepEqual((await pressUntil('o', /overflowed/)).stack, ['script', 'hot.js']);
  assert.deepEqual((await pressUntil('ArrowRight', /square is called/)).stack, ['immediate', '(anonymous)', 'square']);
});

test('keeps the exit status, and shows TypeScript as it was written', async () => {
  assert.equal((await view(['exits.mts'])).status, 3);
  const seen = await pressUntil('ArrowRight', /fail throws/);
  assert.match(seen.source, /reason: string/);
  await chromium.press('End');
  assert.equal((await look()).console, 'no\n');
});

test('writes the page of a program that has to be stopped', async () => {
  const { status } = await view(['--timeout', '1', '-e', 'console.log("spinning"); for (;;);']);
  assert.equal(status, 124);
  assert.match((await pressUntil('o', /spinning/)).source, /^1console.log/);
});

test('follows a handler of an Express service, and not Express', async () => {
  assert.equal((await view(['service.js'])).stdout, '{ isEmpty: false }\n');
  await chromium.press('m');
  const seen = await pressUntil('ArrowRight', /measure is called/);
  assert.deepEqual([seen.ring, seen.stack.slice(1), seen.line], [['poll'], ['measure'], 6]);
  assert.ok(seen.lanes.handles.length >= 2);
  assert.deepEqual((await pressUntil('ArrowRight', /measure pauses/)).lanes.await, ['ask', 'measure']);
});

test('shows the input, tasks and frames of a page', async () => {
  await view(['--input', 'frames.steps', 'frames.html']);
  const click = await pressUntil('o', /click/);
  assert.deepEqual([click.ring, click.stack.at(-1), click.line], [['task'], 'clicked', 16]);
  assert.deepEqual(click.lanes.microtask, ["console.log('microtask')"]);
  assert.deepEqual(click.lanes.frame, ['draw']);
  assert.deepEqual((await pressUntil('o', /frame/)).ring, ['frame']);
  await pressUntil('ArrowRight', /A frame is dropped/);
});

test('keeps the document small at over 100,000 steps', async () => {
  const { stdout } = await view(['long.js']);
  await chromium.press('End', 'ArrowUp');
  const seen = await look();
  assert.ok(seen.step > 100_000, `${seen.step} steps`);
  assert.deepEqual([seen.what, seen.console], ['The loop runs settled', stdout]);
  assert.ok((await chromium.evaluate(() => document.querySelectorAll('*').length)) < 1000);
});

test('refuses a file that cannot be written before it runs anything', () => {
  const { status, stdout, stderr } = gyre(['view', '-o', join(scratch, 'missing', 'out.html'), 'order.js']);
  assert.deepEqual([status, stdout], [9, '']);
  assert.match(stderr, /cannot write/);
});
