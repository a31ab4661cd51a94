// The text of code that is in no file, by the name that it has in stacks.

exports.inlineSources = new Map();

/** What `import()` does in `vm` scripts, by their file names. */
exports.importers = new Map();
