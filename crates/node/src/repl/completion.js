// Tab completion at the prompt: commands, module names, variables and properties. It calls no function and no proxy
// trap that the user wrote.

const vm = require('node/vm');

const { classOf } = native('introspect');

const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const IS_NAME = new RegExp(`^${NAME}$`, 'u');
/** `a.b?.c`, at the end of the line and not itself a member of something else. */
const MEMBER_PATH = new RegExp(String.raw`(?<![\p{ID_Continue}$.'"\x60])((?:${NAME}\??\.)*)(${NAME})?$`, 'u');
const MODULE_NAME = /\b(?:require|import)\s*\(\s*['"`]([\w:/]*)$/;
const DECLARED_NAME = new RegExp(String.raw`\b(?:let|const|class)\s+(${NAME})`, 'gu');

const KEYWORDS = (
  'async await break case catch class const continue debugger default delete do else export false finally for ' +
  'function if import in instanceof let new null return switch this throw true try typeof var void while with yield'
).split(' ');

/** `value` and its prototypes, up to the first proxy. */
function chainOf(value) {
  const chain = [];
  let object = value === null || value === undefined ? null : Object(value);
  for (; object !== null && classOf(object) !== 'Proxy'; object = Object.getPrototypeOf(object)) chain.push(object);
  return chain;
}

function dataProperty(value, name) {
  const owner = chainOf(value).find((object) => Object.hasOwn(object, name));
  return owner && Object.getOwnPropertyDescriptor(owner, name).value;
}

function valueOfVariable(server, name) {
  try {
    return server.useGlobal ? vm.runInThisContext(name) : vm.runInContext(name, server.context);
  } catch {
    return undefined;
  }
}

function namesOf(object) {
  const isIndexed = Array.isArray(object) || ArrayBuffer.isView(object);
  const keys = isIndexed ? native('introspect').ownNonIndexKeys(object, true) : Object.getOwnPropertyNames(object);
  return keys.filter((key) => typeof key === 'string' && IS_NAME.test(key));
}

/** The engine does not list top-level `let`, `const` and `class` names, so they are taken from what was typed. */
function variableGroups(server) {
  const declared = Array.from(server.lines.join('\n').matchAll(DECLARED_NAME), (match) => match[1]);
  const globals = valueOfVariable(server, 'Object.getOwnPropertyNames(globalThis)') ?? [];
  return [[...declared.filter((name) => valueOfVariable(server, name) !== undefined), ...globals], KEYWORDS];
}

/** `[groups, path, partial]`: the names that could follow `path`, and what has been typed of one. */
function candidatesFor(server, line) {
  const command = /^\s*\.(\w*)$/.exec(line);
  if (command) return [[Object.keys(server.commands)], '', command[1]];
  const specifier = MODULE_NAME.exec(line);
  if (specifier) {
    const names = require('node/module').builtinModules;
    return [[names, names.filter((name) => !name.startsWith('node:')).map((name) => `node:${name}`)], '', specifier[1]];
  }
  const match = MEMBER_PATH.exec(line);
  if (match === null) return [[], '', ''];
  const [, path, partial = ''] = match;
  if (path === '') return [variableGroups(server), '', partial];
  const [root, ...members] = path.split(/\??\./).slice(0, -1);
  const value = members.reduce(dataProperty, valueOfVariable(server, root));
  return [chainOf(value).map(namesOf), path, partial];
}

/** A completer's answer, with the nearest group last and an empty string between groups. */
function complete(server, line) {
  const [groups, path, partial] = candidatesFor(server, line);
  const seen = new Set();
  const isNewMatch = (name) => name.startsWith(partial) && !seen.has(name) && seen.add(name);
  const matches = groups.map((names) => names.filter(isNewMatch).sort()).filter((names) => names.length > 0);
  return [
    matches
      .reverse()
      .flatMap((names) => ['', ...names.map((name) => path + name)])
      .slice(1),
    path + partial,
  ];
}

module.exports = { complete };
