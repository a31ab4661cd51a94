// `process.execve`: another program takes this process's place.

const { invalidArgValue } = require('runtime/errors');
const { validateArray, validateObject, validateString } = require('runtime/validate');

const isPlainText = (value) => typeof value === 'string' && !value.includes('\0');

exports.execve = function execve(execPath, args = [], env = process.env) {
  validateString(execPath, 'execPath');
  validateArray(args, 'args');
  const odd = args.findIndex((arg) => !isPlainText(arg));
  if (odd !== -1) throw invalidArgValue(`args[${odd}]`, args[odd], 'must be a string without null bytes');
  validateObject(env, 'env');
  const variables = Object.entries(env);
  if (!variables.every((pair) => pair.every(isPlainText))) {
    throw invalidArgValue('env', env, 'must be an object with string keys and values without null bytes');
  }
  require('node/stdio').flush();
  native('process').execute(
    execPath,
    args,
    variables.map((pair) => pair.join('=')),
  );
};
