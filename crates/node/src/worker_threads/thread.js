// The start of a worker's own thread.

const { launch } = require('node/process/options');
const { Link } = require('runtime/messaging/link');
const { applyOptions, afterPreloads } = require('node/bootstrap/entries');

const streams = () => require('node/worker_threads/streams');

function connectStreams(control, piped) {
  const stdio = require('node/stdio');
  stdio.redirect(0, false, () => {
    const stdin = streams().receivingStream(() => control.setReferenced(piped[0]));
    if (!piped[0]) stdin.push(null);
    control.receiver.message = ([, chunk]) => {
      control.setReferenced(false);
      stdin.push(chunk);
    };
    control.setReceiving(true);
    return stdin;
  });
  for (const fd of [1, 2]) {
    stdio.redirect(fd, piped[fd], () =>
      piped[fd] ? streams().sendingStream(control, fd) : streams().directStream(fd),
    );
  }
}

const ENTRIES = {
  eval: (source) => require('node/module/inline').evaluate('[worker eval]', source, false),
  file: (path) => require('node/module/commonjs').Module.runMain(path),
  url: (url) => require('node/module/esm').runMain(url),
};

exports.run = () => {
  const [threadId, handle] = native('worker').joinParent();
  require('node/worker_threads/ports');
  const control = new Link(handle, { message() {}, messageError() {}, close() {} });
  require('node/process/uncaught').reportFatal = (error) => {
    control.post(['error', require('node/worker_threads/errors').packError(error)], undefined);
  };
  const setup = control.take().message;
  const [kind, entry] = setup.entry;

  launch.environment = setup.environment;
  process.argv = [
    process.execPath,
    ...(kind === 'url' ? [] : [kind === 'eval' ? '[worker eval]' : entry]),
    ...setup.argv,
  ];
  const { environmentData } = require('node/worker_threads/inherited');
  for (const [key, value] of setup.environmentData) environmentData.set(key, value);
  Object.assign(require('node/worker_threads'), {
    isMainThread: false,
    threadId,
    threadName: setup.name,
    parentPort: setup.port,
    workerData: setup.workerData,
    resourceLimits: setup.resourceLimits,
  });
  connectStreams(control, setup.piped);
  applyOptions();
  control.post(['online'], undefined);
  afterPreloads(() => ENTRIES[kind](entry));
};
