// `gyre --test [patterns]`.

const { AbortController } = require('runtime/event/abort');
const { discover } = require('node/test/discover');
const { reporterOutput } = require('node/test/output');
const { readSettings, runFiles } = require('node/test/run');
const { commandLineSettings } = require('node/test/settings');

/** The first interrupt stops the test processes, so that none is left behind and the report is still written. */
function interruption() {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () => controller.abort(`the run was interrupted by ${name}`));
  }
  return controller.signal;
}

function main(patterns) {
  const { files, missing } = discover(patterns, process.cwd());
  if (files.length === 0 && missing.length === patterns.length && missing.length > 0) {
    require('node/console').error(`Could not find '${missing.join(', ')}'`);
    process.exitCode = 1;
    return;
  }
  const given = commandLineSettings();
  const signal = given.isolation === 'none' ? undefined : interruption();
  const settings = readSettings({ ...given, files, signal, concurrency: given.concurrency ?? true });
  runFiles(settings, reporterOutput(settings));
}

module.exports = { main };
