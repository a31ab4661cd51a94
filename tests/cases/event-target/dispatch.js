const report = require('../stream/fixtures/report');

function dispatch(listeners, init) {
  const target = new EventTarget();
  for (const [listener, options] of listeners) target.addEventListener('x', listener, options);
  return [1, 2].map(() => target.dispatchEvent(new CustomEvent('x', init)));
}
const say = (word) => () => console.log(word);
const twice = say('twice');

report({
  event: () =>
    dispatch(
      [
        [
          (event) => console.log(event.detail, event.eventPhase, event.composedPath().length, event.isTrusted),
          { once: true },
        ],
      ],
      { detail: 5 },
    ),
  duplicates: () => dispatch([[twice], [twice], [twice, true]]),
  object: () =>
    dispatch([
      [
        {
          word: 'own this',
          handleEvent() {
            console.log(this.word);
          },
        },
      ],
    ]),
  canceled: () => dispatch([[(event) => event.preventDefault(), { once: true }]], { cancelable: true }),
  passive: () => dispatch([[(event) => event.preventDefault(), { passive: true }]], { cancelable: true }),
  stopped: () => dispatch([[(event) => event.stopImmediatePropagation(), { once: true }], [say('second')]]),
  signal() {
    const controller = new AbortController();
    return dispatch([[() => controller.abort()], [say('never'), { signal: controller.signal }]]);
  },
  'listener throws': () =>
    new Promise((resolve) => {
      process.once('uncaughtException', (error) => resolve(error.message));
      dispatch([
        [
          () => {
            throw new Error('reported');
          },
          { once: true },
        ],
        [say('goes on'), { once: true }],
      ]);
    }),
  'no type': () => new Event(),
  'not an event': () => new EventTarget().dispatchEvent({ type: 'x' }),
  'not a listener': () => new EventTarget().addEventListener('x', 1),
});
