// Keeping a REPL's history in a file: one entry a line, newest first.

const fs = require('node/fs');

/** Only the user may read it, since secrets get typed at prompts. */
const FILE_MODE = 0o600;

/** A history that cannot be kept is no reason to refuse a REPL, so that is only reported. */
function persistHistory(server, path) {
  function giveUp(error) {
    server.removeListener('history', save);
    server.output.write(`History will not be saved: ${error.message}\n`);
  }

  function save(history) {
    try {
      fs.writeFileSync(path, history.join('\n'), { mode: FILE_MODE });
    } catch (error) {
      giveUp(error);
    }
  }

  try {
    fs.appendFileSync(path, '', { mode: FILE_MODE });
    const entries = fs
      .readFileSync(path, 'utf8')
      .replace(/^\ufeff/, '')
      .split(/\r?\n/);
    server.history = entries.filter(Boolean).slice(0, server.historySize);
    server.on('history', save);
  } catch (error) {
    giveUp(error);
  }
}

module.exports = { persistHistory };
