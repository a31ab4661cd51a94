// node:cluster: processes that share listening ports. One emitter, which each side of the fork fills in its own way.

module.exports = require('node/cluster/role').isWorker
  ? require('node/cluster/child')
  : require('node/cluster/primary');
