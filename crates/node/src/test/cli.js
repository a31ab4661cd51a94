// `gyre --test [patterns]`.

const { discover } = require('node/test/discover');
const { reporterOutput } = require('node/test/output');
const { readSettings, runFiles } = require('node/test/run');
const { commandLineSettings } = require('node/test/settings');

function main(patterns) {
  const { files, missing } = discover(patterns, process.cwd());
  if (files.length === 0 && missing.length === patterns.length && missing.length > 0) {
    require('node/console').error(`Could not find '${missing.join(', ')}'`);
    process.exitCode = 1;
    return;
  }
  const given = commandLineSettings();
  const settings = readSettings({ ...given, files, concurrency: given.concurrency ?? true });
  runFiles(settings, reporterOutput(settings));
}

module.exports = { main };
