// The user, the groups and the file mode mask.

const natives = native('process');
const { codedError, invalidArgType, invalidArgValue } = require('runtime/errors');
const { validateArray, validateUint32 } = require('runtime/validate');

function idOf(kind, value, name) {
  if (typeof value === 'number') {
    validateUint32(value, name);
    return value;
  }
  if (typeof value !== 'string') throw invalidArgType(name, ['number', 'string'], value);
  const id = kind === 'User' ? natives.userNamed(value) : natives.groupNamed(value);
  if (id === undefined)
    throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${value}`);
  return id;
}

['uid', 'euid', 'gid', 'egid'].forEach((name, index) => {
  exports[`get${name}`] = () => natives.identity()[index];
  exports[`set${name}`] = (id) => natives.setIdentity(index, idOf(index < 2 ? 'User' : 'Group', id, 'id'));
});

exports.getgroups = () => [...new Set([...natives.groups(), exports.getegid()])];

exports.setgroups = (groups) => {
  validateArray(groups, 'groups');
  natives.setGroups(groups.map((group, index) => idOf('Group', group, `groups[${index}]`)));
};

exports.initgroups = (user, extraGroup) => {
  if (typeof user !== 'string' && typeof user !== 'number') throw invalidArgType('user', ['number', 'string'], user);
  const group = idOf('Group', extraGroup, 'extraGroup');
  if (typeof user === 'number')
    throw require('runtime/errors').notImplemented('process.initgroups with a numeric user');
  natives.initGroups(user, group);
};

exports.umask = (mask) => {
  if (typeof mask === 'string' && !/^[0-7]+$/.test(mask)) {
    throw invalidArgValue('mask', mask, 'must be a 32-bit unsigned integer or an octal string');
  }
  const bits = typeof mask === 'string' ? Number.parseInt(mask, 8) : mask;
  if (bits !== undefined) validateUint32(bits, 'mask');
  return natives.umask(bits);
};
