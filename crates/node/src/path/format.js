// path.format, which differs between the flavours only in its separator.

const { validateObject } = require('runtime/validate');

module.exports = function format(pathObject, separator) {
  validateObject(pathObject, 'pathObject');
  const { root, ext } = pathObject;
  const dir = pathObject.dir || root;
  const dottedExt = ext ? `${ext[0] === '.' ? '' : '.'}${ext}` : '';
  const base = pathObject.base || `${pathObject.name || ''}${dottedExt}`;
  if (!dir) return base;
  return `${dir}${dir === root ? '' : separator}${base}`;
};
