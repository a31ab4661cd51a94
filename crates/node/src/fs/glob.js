// fs.glob: walks only the directories that a pattern can still match, and reads each of them once.

const { invalidArgType } = require('runtime/errors');
const { validateObject, validateString } = require('runtime/validate');
const { booleanOption, pathText, toPath } = require('node/fs/arguments');
const { direntFromStats } = require('node/fs/dirent');
const { promised, runSteps, step } = require('node/fs/forms');
const { lstat, readdir, realpath, stat } = require('node/fs/operations');
const { GLOBSTAR, compileGlob, matchesCompiled, matchesName } = require('node/path/glob');
const { basename, dirname, join, resolve } = require('node/path/posix');

/** What cannot be read is simply not a match. */
function* attempt(operation, path, options) {
  try {
    return yield step(operation, path, options);
  } catch {
    return undefined;
  }
}

function compileAll(patterns, name, toAbsolute) {
  return patterns.flatMap((pattern, index) => {
    validateString(pattern, `${name}[${index}]`);
    return compileGlob(toAbsolute ? toAbsolute(pattern) : pattern);
  });
}

class Search {
  /** Places to look: a path from `cwd`, its Dirent if known, and what is left of each pattern that reached it. */
  #pending = [];
  #reported = new Set();
  #cwd;
  #withFileTypes;
  #followSymlinks;
  #isExcluded = () => false;
  /** Node has a second test, for each entry that `**` comes across. */
  #isPruned = () => false;

  constructor(pattern, options = {}) {
    validateObject(options, 'options');
    const { cwd = '.', exclude } = options;
    this.#cwd = pathText(toPath(cwd, 'options.cwd'));
    this.#withFileTypes = Boolean(options.withFileTypes);
    this.#followSymlinks = booleanOption(options, 'followSymlinks');
    if (Array.isArray(exclude)) {
      const excluded = compileAll(exclude, 'options.exclude', (glob) => resolve(this.#cwd, glob));
      this.#isExcluded = (path) => matchesCompiled(excluded, resolve(this.#cwd, path));
      this.#isPruned = (folder, entry) =>
        entry.isDirectory() && matchesCompiled(excluded, `${resolve(this.#cwd, folder, entry.name)}/`);
    } else if (typeof exclude === 'function') {
      this.#isExcluded = (path, entry) => exclude(this.#withFileTypes ? entry : path);
      if (!this.#withFileTypes) this.#isPruned = (_, entry) => exclude(entry.name);
    } else if (exclude !== undefined && exclude !== null) {
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    }
    if (!Array.isArray(pattern)) validateString(pattern, 'patterns');
    for (const segments of compileAll([pattern].flat(), 'patterns').reverse()) {
      if (segments[0] !== '') this.#pending.push({ path: '.', entry: null, tails: [segments], links: [] });
      else if (segments.length > 1)
        this.#pending.push({ path: '/', entry: null, tails: [segments.slice(1)], links: [] });
    }
  }

  get isFinished() {
    return this.#pending.length === 0;
  }

  #locate(path) {
    return path[0] === '/' ? path : join(this.#cwd, path);
  }

  *#entryAt(path) {
    const location = this.#locate(path);
    const stats = yield* attempt(lstat, location);
    return stats && direntFromStats(basename(location), stats, dirname(location));
  }

  /** What is left of each pattern after it has taken one step down, for each child that some pattern reaches. */
  *#children(path, tails, recurses) {
    const children = new Map();
    const reach = (name, entry, tail) => {
      if (!children.has(name)) children.set(name, { path: join(path, name), entry, tails: [] });
      children.get(name).tails.push(tail);
    };
    const needsListing = tails.some((tail) => typeof tail[0] !== 'string');
    const listing = (needsListing && (yield* attempt(readdir, this.#locate(path), { withFileTypes: true }))) || [];
    const isWalking = recurses && tails.some((tail) => tail[0] === GLOBSTAR);
    const entries = isWalking ? listing.filter((entry) => !this.#isPruned(path, entry)) : listing;
    for (const tail of tails) {
      const [segment] = tail;
      const rest = tail.slice(1);
      if (typeof segment === 'string') reach(segment, null, rest);
      else if (segment !== GLOBSTAR || recurses) {
        for (const entry of entries) {
          if (segment !== GLOBSTAR) {
            if (matchesName(segment, entry.name)) reach(entry.name, entry, rest);
          } else if (entry.name[0] !== '.') {
            if (entry.isDirectory() || entry.isSymbolicLink()) reach(entry.name, entry, tail);
            if (rest.length === 0) reach(entry.name, entry, rest);
          }
        }
      }
    }
    return [...children.values()];
  }

  /** Looks in one place and adds it to `found` if it matches. */
  *visitNext(found) {
    const place = this.#pending.pop();
    const { path } = place;
    const entry = place.entry ?? (yield* this.#entryAt(path));
    if (!entry || (path !== '.' && this.#isExcluded(path, entry))) return;
    const isLink = entry.isSymbolicLink();
    const isDirectory = isLink ? (yield* attempt(stat, this.#locate(path)))?.isDirectory() : entry.isDirectory();
    let { links } = place;
    let recurses = !isLink || place.entry === null;
    if (isLink && isDirectory && this.#followSymlinks) {
      const real = yield* attempt(realpath, this.#locate(path));
      const parent = yield* attempt(realpath, dirname(this.#locate(path)));
      recurses = !links.includes(real) && !`${parent}/`.startsWith(`${real}/`);
      links = [...links, real];
    }
    const skipped = place.tails
      .filter((tail) => tail[0] === GLOBSTAR && isDirectory && recurses)
      .map((tail) => tail.slice(1));
    const tails = [...new Map([...place.tails, ...skipped].map((tail) => [tail.map(String).join('/'), tail])).values()];
    const isEnd = (tail) => tail.length === 0 || (tail.length === 1 && tail[0] === '' && isDirectory);
    if (tails.some(isEnd) && !this.#reported.has(path)) {
      this.#reported.add(path);
      found.push(this.#withFileTypes ? entry : path);
    }
    if (!isDirectory) return;
    const children = yield* this.#children(
      path,
      tails.filter((tail) => !isEnd(tail)),
      recurses,
    );
    for (const child of children.reverse()) this.#pending.push({ ...child, links });
  }

  /** Searches until there are `count` matches or no more. */
  *take(count) {
    const found = [];
    while (!this.isFinished && found.length < count) yield* this.visitNext(found);
    return found;
  }
}

function glob(done, pattern, options) {
  const steps = new Search(pattern, options).take(Infinity);
  return done === undefined ? runSteps(done, steps) : process.nextTick(runSteps, done, steps);
}

const MATCHES_PER_BATCH = 64;

async function* iterateGlob(pattern, options) {
  const search = new Search(pattern, options);
  while (!search.isFinished) yield* await promised(runSteps, search.take(MATCHES_PER_BATCH));
}

module.exports = { glob, iterateGlob };
