const { run } = require('node:test');

(async () => {
  const cwd = `${__dirname}/fixtures/project`;
  for await (const { type, data } of run({ cwd, files: ['sum.test.js', 'z-test.js'], concurrency: 2 })) {
    if (type === 'test:fail') console.log(data.name, data.details.error.failureType, `${data.details.error.cause}`);
    if (type === 'test:summary' && data.file === undefined) console.log(data.success, { ...data.counts });
  }
  for (const options of [{ files: 'a' }, { shard: { index: 3, total: 2 } }, { testNamePatterns: [1] }]) {
    try {
      run(options);
    } catch (error) {
      console.log(error.code);
    }
  }
})();
