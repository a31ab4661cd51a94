// Sets up a realm as Node's, and gives the loop the steps of a program's life. Every start pays for this file.

const adaptErrors = require('runtime/errors/realm');

adaptErrors(globalThis);
const process = require('node/process');
require('node/bootstrap/globals');
const { launch } = require('node/process/options');
const exit = require('node/process/exit');

exports.runEntry = () => {
  if (launch.entry !== 'file' || launch.options.length > 0 || native('process').getEnv('NODE_CHANNEL_FD')) {
    require('node/bootstrap/entries').run();
    return;
  }
  process.argv[1] = native('module').absolute(process.argv[1]);
  require('node/module/commonjs').Module.runMain();
};

exports.emitBeforeExit = () => process.emit('beforeExit', process.exitCode ?? 0);
exports.emitExit = exit.emitNaturalExit;
exports.finish = () => exit.stop(process.exitCode ?? 0);
