// Runs one test file in a process of its own.

const { now } = native('clock');
const { spawn } = require('node/child_process');
const { resolve } = require('node/path');
const { failure } = require('node/test/failure');
const { rounded } = require('node/test/report');
const { abortFailure } = require('node/test/step');
const { decodeLine } = require('node/test/wire');

/** The runner's own options, which a child must not inherit; those of the second kind take a value. */
const RUNNER_FLAG = /^--test(?:-only|-force-exit|-update-snapshots)?$/;
const RUNNER_OPTION = /^--test-[a-z-]+(=|$)/;

function inheritedOptions() {
  const kept = [];
  for (let i = 0; i < process.execArgv.length; i++) {
    const arg = process.execArgv[i];
    if (RUNNER_FLAG.test(arg)) continue;
    const match = RUNNER_OPTION.exec(arg);
    if (match === null) kept.push(arg);
    else if (match[1] === '') i++;
  }
  return kept;
}

function childArguments(name, settings) {
  const options = [
    settings.only && '--test-only',
    settings.forceExit && '--test-force-exit',
    settings.updateSnapshots && '--test-update-snapshots',
    Number.isFinite(settings.timeout) && `--test-timeout=${settings.timeout}`,
    ...settings.testNamePatterns.map((pattern) => `--test-name-pattern=${pattern}`),
    ...settings.testSkipPatterns.map((pattern) => `--test-skip-pattern=${pattern}`),
  ];
  const path = resolve(settings.cwd, name);
  return [...inheritedOptions(), ...options.filter(Boolean), ...settings.execArgv, path, ...settings.argv];
}

/** Calls `onLine` with each line of `stream`, without its newline. */
function readLines(stream, onLine) {
  let partial = '';
  stream.setEncoding('utf8');
  stream.on('data', (text) => {
    const lines = text.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop();
    for (const line of lines) onLine(line);
  });
  stream.on('end', () => partial !== '' && onLine(partial));
}

/** Resolves to how the process ended, with the failure that made the runner stop it, if one did. */
function runProcess(name, workerId, settings, emit) {
  const { cwd, signal } = settings;
  if (signal?.aborted) return { error: abortFailure(signal) };
  const env = { ...(settings.env ?? process.env), NODE_TEST_CONTEXT: 'child-v8', NODE_TEST_WORKER_ID: `${workerId}` };
  const child = spawn(process.execPath, childArguments(name, settings), { cwd, env, signal, stdio: 'pipe' });
  child.stdin.end();
  readLines(child.stderr, (line) => emit('test:stderr', { file: name, message: `${line}\n` }));
  readLines(child.stdout, (line) => {
    const { printed, event } = decodeLine(line);
    if (printed !== '') emit('test:stdout', { file: name, message: printed });
    if (event !== undefined) emit(event.type, event.data);
  });
  return new Promise((finish) => {
    let error;
    child.on('error', (cause) => {
      error ??= signal?.aborted ? abortFailure(signal) : failure('testCodeFailure', cause);
    });
    child.on('close', (exitCode, endingSignal) => finish({ error, exitCode, signal: endingSignal }));
  });
}

/** The file is reported as a test itself when it has none, or when it failed and none of them says why. */
async function runFile(name, position, workerId, settings, emit) {
  const file = resolve(settings.cwd, name);
  const identity = { name, nesting: 0, testId: position, parentId: 0, tags: [], line: 1, column: 1, file };
  const seen = new Set();
  const start = now();
  emit('test:dequeue', { ...identity, type: 'test' });
  const ending = await runProcess(name, workerId, settings, (type, data) => {
    if (data.nesting === 0 && data.todo === undefined) seen.add(type);
    if (data.todo !== undefined) seen.add('test:pass');
    emit(type, { ...data, entryFile: file });
  });

  const { exitCode, signal } = ending;
  const details = { duration_ms: rounded(now() - start), type: 'test' };
  const isExplained = seen.has('test:fail');
  if (ending.error !== undefined || exitCode !== 0) {
    const failureType = isExplained ? 'subtestsFailed' : 'testCodeFailure';
    details.error = ending.error ?? Object.assign(failure(failureType, 'test failed'), { exitCode, signal });
  }
  const passed = details.error === undefined;
  emit('test:complete', { ...identity, testNumber: position, details: { ...details, passed } });
  if (isExplained || (passed && seen.has('test:pass'))) return;
  emit('test:start', identity);
  emit(passed ? 'test:pass' : 'test:fail', { ...identity, testNumber: position, details });
}

module.exports = { runFile };
