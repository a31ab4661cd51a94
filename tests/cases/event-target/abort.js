const { once } = require('node:events');
const report = require('../stream/fixtures/report');

report({
  abort() {
    const controller = new AbortController();
    controller.signal.onabort = (event) => console.log(event.isTrusted, event.target.reason.name);
    controller.abort();
    controller.abort('again');
    console.log(controller);
    controller.signal.throwIfAborted();
  },
  'any, unheard'() {
    const [first, second] = [new AbortController(), new AbortController()];
    const signal = AbortSignal.any([first.signal, AbortSignal.any([second.signal])]);
    second.abort('earlier');
    first.abort('later');
    return signal.reason;
  },
  'any, order of events'() {
    const controller = new AbortController();
    const signals = [controller.signal];
    for (let i = 0; i < 3; i++) signals.push(AbortSignal.any([signals[i]]));
    for (const i of [3, 1, 0, 2])
      signals[i].onabort = () =>
        console.log(
          i,
          signals.every(({ aborted }) => aborted),
        );
    controller.abort();
  },
  async timeout() {
    const keepAlive = setTimeout(() => {}, 5000);
    const [event] = await once(AbortSignal.any([AbortSignal.timeout(1)]), 'abort');
    clearTimeout(keepAlive);
    throw event.target.reason;
  },
  'timeout holds nothing open': () => AbortSignal.timeout(1e6).aborted,
  'behind a proxy': () => new Proxy(AbortSignal.abort('seen'), {}).reason,
  'bad delay': () => AbortSignal.timeout(-1),
  'bad signal': () => AbortSignal.any([{}]),
  'no constructor': () => new AbortSignal(),
});
