const { Worker } = require('node:worker_threads');

const unset = { argv: null, env: null, execArgv: null, name: null, resourceLimits: null, transferList: null };
new Worker('process.exitCode = process.argv.length', { eval: true, ...unset }).on('exit', console.log);
