// What a thread has from its parent or keeps for its workers.

/** Each new worker gets a copy. */
exports.environmentData = new Map();

/** The link to the parent, and by thread id the link that leads to each worker below this thread. */
exports.routes = { up: undefined, down: new Map() };
