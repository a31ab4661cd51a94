// `run()`: tests many files, and reports them as one run.

const { invalidArgType, invalidArgValue, notImplemented } = require('runtime/errors');
const { isRegExp } = require('runtime/types');
const check = require('runtime/validate');
const { resolve } = require('node/path');
const { Tally } = require('node/test/report');
const { resolveConcurrency, toRegExp, validateLimits } = require('node/test/settings');

const MISSING_OPTIONS = ['coverage', 'globalSetupPath', 'inspectPort', 'randomize', 'rerunFailuresFilePath', 'watch'];
const OPTION_CHECKS = {
  argv: check.validateArray,
  cwd: check.validateString,
  env: check.validateObject,
  execArgv: check.validateArray,
  files: check.validateArray,
  forceExit: check.validateBoolean,
  globPatterns: check.validateArray,
  only: check.validateBoolean,
  setup: check.validateFunction,
  shard: validateShard,
};

function validateShard(shard, name) {
  check.validateObject(shard, name);
  check.validateInteger(shard.total, `${name}.total`, 1);
  check.validateInteger(shard.index, `${name}.index`, 1, shard.total);
}

function readPatterns(patterns, name) {
  return [patterns ?? []].flat().map((pattern, i) => {
    if (isRegExp(pattern)) return pattern;
    if (typeof pattern === 'string') return toRegExp(pattern, `${name}[${i}]`);
    throw invalidArgType(`${name}[${i}]`, ['string', 'RegExp'], pattern);
  });
}

function readSettings(options) {
  check.validateObject(options, 'options');
  const missing = MISSING_OPTIONS.find((name) => options[name]);
  if (missing !== undefined) throw notImplemented(`The ${missing} option of the test runner`);
  for (const [name, validate] of Object.entries(OPTION_CHECKS)) {
    if ((options[name] ?? null) !== null) validate(options[name], `options.${name}`);
  }
  validateLimits(options);
  const { isolation = 'process', cwd = process.cwd(), execArgv = [], argv = [], files, globPatterns } = options;
  check.validateOneOf(isolation, 'options.isolation', ['process', 'none']);
  if (files && globPatterns?.length > 0) {
    throw invalidArgValue('options.globPatterns', globPatterns, "is not supported when specifying 'options.files'");
  }
  const spareCores = Math.max(require('node/os').availableParallelism() - 1, 1);
  return {
    ...options,
    argv,
    concurrency: resolveConcurrency(options.concurrency, 1, spareCores),
    cwd,
    execArgv,
    isolation,
    testNamePatterns: readPatterns(options.testNamePatterns, 'options.testNamePatterns'),
    testSkipPatterns: readPatterns(options.testSkipPatterns, 'options.testSkipPatterns'),
  };
}

function filesOf({ files, globPatterns, cwd, shard }) {
  const all = files ?? require('node/test/discover').discover(globPatterns ?? [], cwd).files;
  return shard ? all.filter((_, index) => index % shard.total === shard.index - 1) : all;
}

/** Files may run together, but each one's events are held back until those before it have finished. */
async function runInProcesses(files, settings, output) {
  const { runFile } = require('node/test/child');
  const tally = new Tally(output.send);
  const runs = files.map((name) => ({ name, held: [], hasFinished: false }));
  let reporting = 0;
  let next = 0;
  function release() {
    for (; reporting < runs.length; reporting++) {
      for (const [type, data] of runs[reporting].held.splice(0)) tally.emit(type, data);
      if (!runs[reporting].hasFinished) break;
    }
  }
  async function work(_, worker) {
    while (next < runs.length) {
      const run = runs[next++];
      await runFile(run.name, next, worker + 1, settings, (type, data) => {
        run.held.push([type, data]);
        release();
      });
      run.hasFinished = true;
      release();
    }
  }
  for (const name of files) {
    tally.emit('test:enqueue', {
      name,
      nesting: 0,
      type: 'test',
      line: 1,
      column: 1,
      file: resolve(settings.cwd, name),
    });
  }
  await Promise.all(Array.from({ length: Math.min(settings.concurrency, runs.length) }, work));
  tally.conclude();
  output.close(tally.success);
}

function runInThisProcess(files, settings, output) {
  const { Task } = require('node/test/task');
  const root = require('node/test/root').installRoot({ ...settings, endsWhenIdle: true }, output, false);
  async function loadAll() {
    for (const name of files) {
      const file = resolve(settings.cwd, name);
      root.entryFile = file;
      try {
        await require('node/test/load').importFromCwd(file);
      } catch (error) {
        Task.declare(root, 'test', [name, () => Promise.reject(error)], undefined, { line: 1, column: 1, file });
      }
    }
  }
  root.waitFor(loadAll());
}

function runFiles(settings, output) {
  return (settings.isolation === 'none' ? runInThisProcess : runInProcesses)(filesOf(settings), settings, output);
}

function run(options) {
  const settings = readSettings(options ?? {});
  const stream = new (require('node/stream').Readable)({ objectMode: true, read() {} });
  const output = {
    send(type, data) {
      stream.emit(type, data);
      stream.push({ type, data });
    },
    close: () => stream.push(null),
  };
  if (process.env.NODE_TEST_CONTEXT !== undefined) {
    // A runner found by its own search would start itself for ever.
    process.emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
    settings.files = [];
  }
  Promise.resolve(settings.setup?.(stream))
    .then(() => runFiles(settings, output))
    .catch((error) => stream.destroy(error));
  return stream;
}

module.exports = { readSettings, run, runFiles };
