// Every operation that has a callback and a sync form, by its name in node:fs. See forms.js for their shape.

module.exports = {
  ...require('node/fs/contents').operations,
  ...require('node/fs/descriptors').operations,
  ...require('node/fs/entries').operations,
  ...require('node/fs/metadata').operations,
  cp: (done, source, destination, options) => require('node/fs/cp')(done, source, destination, options),
  glob: (done, pattern, options) => require('node/fs/glob').glob(done, pattern, options),
  mkstemp: (done, prefix, options) => require('node/fs/mkstemp')(done, prefix, options),
  opendir: (done, path, options) => require('node/fs/dir').opendir(done, path, options),
};
