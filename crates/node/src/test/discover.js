// Finds the files to test.

const { globSync, statSync } = require('node/fs');
const { basename, resolve } = require('node/path');

const EXTENSIONS = '{js,mjs,cjs,ts,mts,cts}';
const DEFAULT_PATTERNS = ['test', 'test/**/*', 'test-*', '*.test', '*-test', '*_test'].map(
  (name) => `**/${name}.${EXTENSIONS}`,
);

const isDependency = (path) => basename(path) === 'node_modules';

/** Sorted paths, relative to `cwd`. A plain name that matches nothing is kept in `missing`. */
function discover(patterns, cwd) {
  const files = new Set();
  const missing = [];
  for (const pattern of patterns.length > 0 ? patterns : DEFAULT_PATTERNS) {
    const exists = statSync(resolve(cwd, pattern), { throwIfNoEntry: false }) !== undefined;
    const found = exists ? [pattern] : globSync(pattern, { cwd, exclude: isDependency });
    if (found.length === 0 && !/[*?[{(]/.test(pattern)) missing.push(pattern);
    for (const file of found) files.add(file);
  }
  return { files: [...files].sort(), missing };
}

module.exports = { discover };
