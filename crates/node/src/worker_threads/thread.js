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
    return stdin;
  });
  for (const fd of [1, 2]) {
    stdio.redirect(fd, piped[fd], () =>
      piped[fd] ? streams().sendingStream(control, fd) : streams().directStream(fd),
    );
  }
}

/** The parent sends input, under descriptor 0, and messages that are on their way to some thread. */
function obey(control, [kind, value]) {
  if (kind === 'route') return require('node/worker_threads/routing').route(value, control);
  control.setReferenced(false);
  require('node/stdio').getStdin().push(value);
}

const ENTRIES = {
  eval: (source) => require('node/module/inline').evaluate('[worker eval]', source, false),
  file: (path) => require('node/module/commonjs').Module.runMain(path),
  url: (url) => require('node/module/esm').runMain(url),
};

exports.run = () => {
  const [threadId, handle] = native('worker').joinParent();
  require('node/worker_threads/ports');
  const control = new Link(handle, { message: (order) => obey(control, order), messageError() {}, close() {} });
  require('node/process/uncaught').reportFatal = (error) => {
    control.post(['error', require('node/worker_threads/errors').packError(error)], undefined);
  };
  const setup = control.take().message;
  const [kind, entry] = setup.entry;

  launch.environment = setup.environment;
  if (setup.environment === undefined) require('node/process/environment').share();
  require('node/worker_threads/restrictions').restrictProcess(setup.isForked);
  process.argv = [
    process.execPath,
    ...(kind === 'url' ? [] : [kind === 'eval' ? '[worker eval]' : entry]),
    ...setup.argv,
  ];
  const { environmentData, routes } = require('node/worker_threads/inherited');
  routes.up = control;
  control.setReceiving(true);
  for (const [key, value] of setup.environmentData) environmentData.set(key, value);
  Object.assign(require('node/worker_threads'), {
    isMainThread: false,
    threadId,
    threadName: setup.name,
    parentPort: setup.port,
    workerData: setup.workerData,
    resourceLimits: setup.resourceLimits,
  });
  if (setup.tracksFiles) native('fs').trackOpenFiles();
  connectStreams(control, setup.piped);
  applyOptions();
  control.post(['online'], undefined);
  afterPreloads(() => ENTRIES[kind](entry));
};
