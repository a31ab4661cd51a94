const assert = require('node:assert');
const report = require('./fixtures/report');

const thrower = (value) => () => {
  throw value;
};
const fails = thrower(Object.assign(new TypeError('bad input'), { code: 7 }));
const expectations = [
  undefined,
  TypeError,
  RangeError,
  /bad/,
  /good/,
  { code: 7, message: /bad/ },
  { code: 8, message: /bad/, extra: 1 },
  new TypeError('other'),
  (error) => error.code === 7,
  function check() {},
  {},
  5,
  'bad input',
];
for (const expected of expectations) report(() => assert.throws(fails, expected));
report(() => assert.throws(thrower(5), { a: 1 }));
report(() => assert.throws(thrower(5), TypeError));
report(() => assert.throws(() => {}));
report(() => assert.throws(() => {}, TypeError, 'own'));
report(() => assert.throws(1));
report(() => assert.doesNotThrow(() => {}));
report(() => assert.doesNotThrow(fails, 'own'));
report(() => assert.doesNotThrow(fails, RangeError));

(async () => {
  const attempts = [
    () => assert.rejects(async () => fails(), TypeError),
    () => assert.rejects(Promise.resolve()),
    () => assert.rejects(() => 5),
    () => assert.rejects(fails),
    () => assert.doesNotReject(async () => fails()),
  ];
  for (const attempt of attempts)
    await attempt().then(
      () => console.log('holds'),
      (error) => report(thrower(error)),
    );
})();
