// Glob patterns as path.matchesGlob and fs.glob read them: braces, `**`, `*`, `?`, classes and extended groups.
// A backslash is a separator, not an escape, and wildcards do not match a leading dot.

const { validateString } = require('runtime/validate');

const GLOBSTAR = Symbol('**');
const MAX_ALTERNATIVES = 100_000;
const RANGE = /^(?:(-?\d+)\.\.(-?\d+)|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d+))?$/;
const NAMED_CLASSES = {
  __proto__: null,
  alnum: '\\p{L}\\p{Nl}\\p{Nd}',
  alpha: '\\p{L}\\p{Nl}',
  ascii: '\\x00-\\x7f',
  blank: '\\p{Zs}\\t',
  cntrl: '\\p{Cc}',
  digit: '\\p{Nd}',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{C}',
  punct: '\\p{P}',
  space: '\\s',
  upper: '\\p{Lu}',
  word: '\\p{L}\\p{Nl}\\p{Nd}\\p{Pc}',
  xdigit: 'A-Fa-f0-9',
};

/** Splits the group that opens at `start` on its own `divider`s. Null if it never closes. */
function readGroup(text, start, close, divider) {
  const choices = [];
  let depth = 0;
  let choiceStart = start + 1;
  for (let i = start; i < text.length; i++) {
    if (text[i] === text[start]) depth++;
    else if (depth === 1 && (text[i] === divider || text[i] === close)) {
      choices.push(text.slice(choiceStart, i));
      choiceStart = i + 1;
      if (text[i] === close) return { choices, end: i + 1 };
    } else if (text[i] === close) depth--;
  }
  return null;
}

function expandRange([, firstNumber, lastNumber, firstLetter, lastLetter, stride]) {
  const first = firstLetter ? firstLetter.charCodeAt(0) : Number(firstNumber);
  const last = lastLetter ? lastLetter.charCodeAt(0) : Number(lastNumber);
  const step = (Math.abs(stride) || 1) * (last < first ? -1 : 1);
  const isPadded = /^0\d/.test(firstNumber) || /^0\d/.test(lastNumber);
  const width = isPadded ? Math.max(firstNumber.length, lastNumber.length) : 0;
  const length = Math.min(Math.floor((last - first) / step) + 1, MAX_ALTERNATIVES + 1);
  const show = (value) => (firstLetter ? String.fromCharCode(value) : String(value).padStart(width, '0'));
  return Array.from({ length }, (_, i) => show(first + i * step));
}

function expandBraces(pattern, found = []) {
  for (let start = pattern.indexOf('{'); start !== -1; start = pattern.indexOf('{', start + 1)) {
    const group = readGroup(pattern, start, '}', ',');
    const range = group?.choices.length === 1 && RANGE.exec(group.choices[0]);
    if (group === null || range === null) continue;
    for (const choice of range ? expandRange(range) : group.choices) {
      expandBraces(pattern.slice(0, start) + choice + pattern.slice(group.end), found);
    }
    return found;
  }
  if (found.push(pattern) > MAX_ALTERNATIVES) {
    throw new RangeError(`A glob's braces may give at most ${MAX_ALTERNATIVES} alternatives`);
  }
  return found;
}

const escapeCharacter = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;

function translateClass(negation, members) {
  const source = members.replace(/\[:(\w+):\]|(.)-(.)|./gsu, (member, name, low, high) => {
    if (name !== undefined) return NAMED_CLASSES[name] ?? '';
    if (low === undefined) return escapeCharacter(member);
    return low.codePointAt(0) <= high.codePointAt(0) ? `${escapeCharacter(low)}-${escapeCharacter(high)}` : '';
  });
  return `[${negation ? '^' : ''}${source}]`;
}

/** The regular expression for part of a segment. `after` is the one for what follows, which `!(...)` must see. */
function translate(glob, after) {
  let source = '';
  for (let rest = glob; rest !== '';) {
    const group = /^[?*+@!]\(/.test(rest) ? readGroup(rest, 1, ')', '|') : null;
    if (group !== null) {
      const tail = translate(rest.slice(group.end), after);
      const choices = `(?:${group.choices.map((choice) => translate(choice, tail + after)).join('|')})`;
      if (rest[0] === '!') return `${source}(?!${choices}${tail}${after}$).*?${tail}`;
      return source + choices + (rest[0] === '@' ? '' : rest[0]) + tail;
    }
    const [token, negation, members] = /^(?:\[([!^]?)(\]?(?:\[:\w+:\]|[^\]])+|\])\]|\*+(?!\()|.)/su.exec(rest);
    if (members !== undefined) source += translateClass(negation, members);
    else if (token[0] === '*') source += '.*';
    else source += token === '?' ? '.' : escapeCharacter(token);
    rest = rest.slice(token.length);
  }
  return source;
}

/** A literal name, GLOBSTAR, or a regular expression for one name. */
function compileSegment(glob, ignoreCase) {
  if (glob === '**') return GLOBSTAR;
  if (!/[*?[]|[+@!]\(/.test(glob)) return glob;
  const namesDot = /^(?:\.|\[\.\]|[?*+@]\((?:[^)]*\|)?\.)/.test(glob);
  const guard = namesDot ? '(?!\\.\\.?$)' : '(?!\\.|$)';
  return new RegExp(`^${guard}${translate(glob, '')}$`, ignoreCase ? 'isu' : 'su');
}

/** Splits at slashes and drops what cannot matter: inner `.`, a name before `..`, a repeated `**`. */
function splitSegments(text) {
  const kept = [];
  for (const segment of text.split(/\/+/)) {
    const previous = kept.at(-1);
    if (segment === '..' && previous && previous !== '.' && previous !== '..' && previous !== '**') kept.pop();
    else if (!(segment === '.' && kept.length > 0) && !(segment === '**' && previous === '**')) kept.push(segment);
  }
  return kept.length > 0 ? kept : ['.'];
}

/** One list of compiled segments for each alternative of `pattern`. */
function compileGlob(pattern, ignoreCase = false) {
  const alternatives = new Set(expandBraces(pattern.replaceAll('\\', '/')));
  return [...alternatives].map((glob) => splitSegments(glob).map((segment) => compileSegment(segment, ignoreCase)));
}

const matchesName = (segment, name) => (typeof segment === 'string' ? segment === name : segment.test(name));

/** Follows every position in `segments` at once, so that many `**` cost no more than one. */
function matchesNames(segments, names) {
  let positions = new Set([0]);
  for (const name of names) {
    if (name === '' && positions.has(segments.length)) return true;
    const next = new Set();
    for (const position of positions) {
      const segment = segments[position];
      if (segment === GLOBSTAR) {
        if (position + 1 < segments.length) positions.add(position + 1);
        if (name[0] !== '.') next.add(position).add(position + 1);
      } else if (segment !== undefined && matchesName(segment, name)) next.add(position + 1);
    }
    positions = next;
  }
  return positions.has(segments.length);
}

/** Whether `path` matches one of the alternatives that `compileGlob` gave. */
function matchesCompiled(alternatives, path) {
  const names = splitSegments(path);
  return alternatives.some((segments) => matchesNames(segments, names));
}

function matchesGlob(path, pattern, isWindows) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return matchesCompiled(compileGlob(pattern), isWindows ? path.replaceAll('\\', '/') : path);
}

module.exports = { GLOBSTAR, compileGlob, matchesCompiled, matchesGlob, matchesName };
