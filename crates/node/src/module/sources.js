// The text of code that is in no file, by the name that it has in stacks.

exports.inlineSources = new Map();

/** Set by node:vm. Given the name of the code that calls `import()`, returns what is to answer it, if anything. */
exports.findImporter = undefined;
