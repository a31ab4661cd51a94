// The REPL that the command starts when it is given nothing to run.

const repl = require('node/repl');

const DEFAULT_HISTORY_SIZE = 1000;

/** NODE_REPL_HISTORY names another file, or if it is empty, none. */
function historyPath() {
  const chosen = process.env.NODE_REPL_HISTORY?.trim();
  return chosen ?? require('node/path').join(require('node/os').homedir(), '.gyre_repl_history');
}

exports.main = () => {
  const { env } = process;
  process.stdout.write(
    `Welcome to gyre, compatible with Node.js ${process.version}.\nType ".help" for the commands.\n`,
  );
  const size = Number(env.NODE_REPL_HISTORY_SIZE);
  const server = repl.start({
    useGlobal: true,
    breakEvalOnSigint: true,
    terminal: Number(env.NODE_NO_READLINE) ? false : undefined,
    replMode: env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? repl.REPL_MODE_STRICT : undefined,
    historySize: size > 0 ? size : DEFAULT_HISTORY_SIZE,
  });
  repl.repl = server;
  if (server.terminal) server.setupHistory(historyPath());
  process.on('uncaughtException', (error) => {
    // A listener that the user added takes over.
    if (process.listenerCount('uncaughtException') === 1) server.reportError(error);
  });
  server.on('exit', () => process.exit());
};
