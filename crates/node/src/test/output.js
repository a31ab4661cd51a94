// Where a process's test events go: to the reporters named on the command line, or to the runner that started it.
// An output has `send(type, data)` and `close(success)`.

const { invalidArgValue } = require('runtime/errors');
const { optionValues } = require('node/process/options');

const BUILT_IN_REPORTERS = ['spec', 'tap', 'dot', 'junit'];

/** Gathers a tick's text into one write, which a test that mocks the stream's `write` does not see. */
function bufferedWriter(stream) {
  const write = stream.write.bind(stream);
  let pending = '';
  function flush() {
    const text = pending;
    pending = '';
    if (text !== '') write(text);
  }
  process.on('exit', flush);
  return {
    write(text) {
      if (pending === '' && text !== '') process.nextTick(flush);
      pending += text;
    },
  };
}

function openDestination(name) {
  if (name === 'stdout' || name === 'stderr') return process[name];
  const { openSync, writeFileSync } = require('node/fs');
  const fd = openSync(name, 'w');
  return { write: (text) => writeFileSync(fd, text) };
}

/** The built-in reporters are plain functions of an event, and need no streams. */
function builtInReporter(name, destination) {
  const reporter = require(`node/test/reporters/${name}`).createReporter(destination);
  const writer = bufferedWriter(destination);
  return {
    send: (type, data) => writer.write(reporter.onEvent(type, data) ?? ''),
    end: () => writer.write(reporter.onEnd?.() ?? ''),
  };
}

async function loadReporter(specifier) {
  const exported = await require('node/test/load').importFromCwd(specifier);
  const reporter = exported.default ?? exported;
  return reporter?.prototype && Object.hasOwn(reporter.prototype, 'constructor') ? new reporter() : reporter;
}

function customReporter(specifier, destination) {
  const events = new (require('node/stream').Readable)({ objectMode: true, read() {} });
  const written = (async () => {
    for await (const chunk of events.compose(await loadReporter(specifier))) destination.write(chunk);
  })().catch((error) => {
    require('node/console').error(error);
    process.exit(7);
  });
  return {
    send: (type, data) => events.push({ type, data }),
    end() {
      events.push(null);
      return written;
    },
  };
}

function chosenReporters() {
  const given = optionValues('--test-reporter');
  const places = optionValues('--test-reporter-destination');
  const names = given.length === 0 && places.length === 0 ? ['spec'] : given;
  const destinations = names.length === 1 && places.length === 0 ? ['stdout'] : places;
  if (names.length !== destinations.length) {
    throw invalidArgValue('--test-reporter', given, "must match the number of specified '--test-reporter-destination'");
  }
  if (names.includes('lcov')) require('node/test/reporters').lcov();
  return names.map((name, i) =>
    (BUILT_IN_REPORTERS.includes(name) ? builtInReporter : customReporter)(name, openDestination(destinations[i])),
  );
}

function processOutput(reporters, { forceExit }) {
  return {
    send(type, data) {
      for (const reporter of reporters) reporter.send(type, data);
    },
    async close(success) {
      if (!success) process.exitCode = 1;
      await Promise.all(reporters.map((reporter) => reporter.end?.()));
      if (forceExit) process.exit();
    },
  };
}

const reporterOutput = (settings) => processOutput(chosenReporters(), settings);

function parentOutput(settings) {
  const { encodeEvent } = require('node/test/wire');
  const writer = bufferedWriter(process.stdout);
  return processOutput([{ send: (type, data) => writer.write(encodeEvent(type, data)) }], settings);
}

module.exports = { parentOutput, reporterOutput };
