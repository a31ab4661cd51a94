// Every way to start but a plain `gyre FILE`: options, preloads, -e, standard input, the REPL and the test runner.

const { launch, hasOption, optionValues } = require('node/process/options');
const { Module } = require('node/module/commonjs');
const { absolute } = native('module');

/** Options that are properties of `process`. */
const PROCESS_FLAGS = {
  '--no-deprecation': 'noDeprecation',
  '--throw-deprecation': 'throwDeprecation',
  '--trace-deprecation': 'traceDeprecation',
  '--trace-warnings': 'traceProcessWarnings',
};

function loadEnvFiles() {
  const { readEnvFile } = require('node/process/environment');
  const values = {};
  for (const [name, path] of launch.options) {
    if (name !== '--env-file' && name !== '--env-file-if-exists') continue;
    try {
      Object.assign(values, readEnvFile(path));
    } catch (error) {
      if (error.code !== 'ENOENT') throw error;
      const isRequired = name === '--env-file';
      process._rawDebug(isRequired ? `gyre: ${path}: not found` : `${path} not found. Continuing without it.`);
      if (isRequired) process.reallyExit(9);
    }
  }
  for (const name of Object.keys(values)) process.env[name] ??= values[name];
}

function applyOptions() {
  for (const [option, name] of Object.entries(PROCESS_FLAGS)) if (hasOption(option)) process[name] = true;
  for (const title of optionValues('--title')) process.title = title;
  for (const limit of optionValues('--stack-trace-limit')) Error.stackTraceLimit = Number(limit);
  native('module').configure(optionValues('--conditions'), hasOption('--preserve-symlinks'));
  if (hasOption('--expose-gc')) globalThis.gc = () => native('process').collectGarbage();
  if (hasOption('--expose-internals')) globalThis.internalBinding = native;
  if (hasOption('--enable-source-maps')) process.setSourceMapsEnabled(true);
  if (hasOption('--env-file') || hasOption('--env-file-if-exists')) loadEnvFiles();
}

/** Runs `start` after the `--require` and `--import` modules. */
function afterPreloads(start) {
  Module._preloadModules(optionValues('--require'));
  const imports = optionValues('--import');
  if (imports.length === 0) start();
  else require('node/module/esm').importThen(imports, start);
}

function readStdin(use) {
  let source = '';
  process.stdin.setEncoding('utf8');
  process.stdin.on('data', (text) => {
    source += text;
  });
  process.stdin.on('end', () => use(source.replace(/^\uFEFF/, '')));
}

const evaluate = (name, source) => require('node/module/inline').evaluate(name, source, launch.print);

const ENTRIES = {
  file: () => Module.runMain(),
  eval: () => evaluate('[eval]', launch.source),
  repl: () => require('node/repl/cli').main(),
  test: () => require('node/test/cli').main(launch.args),
  check() {
    const { checkFile, checkSource } = require('node/module/inline');
    if (launch.args.length > 0 && launch.args[0] !== '-') checkFile(absolute(launch.args[0]));
    else readStdin((source) => checkSource(source, '[stdin]', optionValues('--input-type').at(-1)));
  },
  stdin() {
    if (require('node/tty').isatty(0)) ENTRIES.repl();
    else readStdin((source) => evaluate('[stdin]', source));
  },
};

exports.run = () => {
  if (launch.entry === 'worker') return require('node/worker_threads/thread').run();
  applyOptions();
  if (process.env.NODE_CHANNEL_FD) require('node/child_process/ipc').connectToParent();
  if (process.connected && Object.hasOwn(process.env, 'NODE_UNIQUE_ID')) require('node/cluster/role').becomeWorker();
  if (launch.entry === 'file') process.argv[1] = absolute(process.argv[1]);
  afterPreloads(ENTRIES[launch.entry]);
};

exports.applyOptions = applyOptions;
exports.afterPreloads = afterPreloads;
