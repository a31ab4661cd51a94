// Whether this process is a cluster's worker. Listening sockets ask, so this loads nothing else.

exports.isWorker = false;

/** Called at start-up, before the program runs. */
exports.becomeWorker = () => {
  exports.isWorker = true;
  require('node/cluster');
};
