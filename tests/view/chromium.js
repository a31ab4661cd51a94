// Drives headless Chromium through its DevTools pipe, on which each message is JSON that ends in a zero byte.

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { pathToFileURL } = require('node:url');

class Chromium {
  /** Uncaught errors, and whatever else Chromium complains of, such as a blocked request. */
  faults = [];
  requests = [];
  #process;
  #session;
  #lastId = 0;
  #waiting = new Map();

  static async launch(profile) {
    const chromium = new Chromium(profile);
    const { targetId } = await chromium.send('Target.createTarget', { url: 'about:blank' });
    chromium.#session = (await chromium.send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
    for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await chromium.send(`${domain}.enable`);
    await chromium.resize(1280, 800);
    return chromium;
  }

  constructor(profile) {
    const options = ['--headless', '--remote-debugging-pipe', '--disable-gpu', '--disable-background-networking'];
    // Chromium refuses to start its sandbox as root.
    if (process.getuid() === 0) options.push('--no-sandbox');
    const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'];
    this.#process = spawn('chromium', [...options, `--user-data-dir=${profile}`], { stdio });
    let unread = '';
    this.#process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({ id, method, params, result, error }) {
    if (method === 'Runtime.exceptionThrown') this.faults.push(params.exceptionDetails.exception.description);
    if (method === 'Log.entryAdded' && params.entry.level === 'error') this.faults.push(params.entry.text);
    if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    const waiter = this.#waiting.get(id ?? method);
    if (error) waiter?.reject(new Error(error.message));
    else waiter?.resolve(result);
  }

  #expect(key) {
    return new Promise((resolve, reject) => this.#waiting.set(key, { resolve, reject }));
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    this.#process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`);
    return this.#expect(id);
  }

  resize(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  }

  async open(file) {
    await Promise.all([this.#expect('Page.loadEventFired'), this.send('Page.navigate', { url: pathToFileURL(file) })]);
  }

  /** Calls `action` in the page. Its arguments and its result are copied. */
  async evaluate(action, ...args) {
    const expression = `(${action})(...${JSON.stringify(args)})`;
    const reply = await this.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
    if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
    return reply.result.value;
  }

  async press(...keys) {
    for (const key of keys) await this.send('Input.dispatchKeyEvent', { type: 'keyDown', key });
  }

  async close() {
    this.#session = undefined;
    this.send('Browser.close');
    await once(this.#process, 'exit');
  }
}

module.exports = { Chromium };
