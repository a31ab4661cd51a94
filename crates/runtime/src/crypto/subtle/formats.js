// A key's material to and from the formats of importKey and exportKey.

const { fromBase64Url, readJwk, toBase64Url, writeJwk } = require('runtime/crypto/keys/jwk');
const { domError } = require('runtime/crypto/subtle/parameters');
const keys = native('keys');

const badData = (message, cause) => domError('DataError', message, cause);

function checkJwk(algorithm, jwk, extractable, usages) {
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== algorithm.jwkUse)
    throw badData('Invalid JWK "use" Parameter');
  if (jwk.key_ops !== undefined && !usages.every((usage) => Array.from(jwk.key_ops).includes(usage))) {
    throw badData('Key operations and usage mismatch');
  }
  if (jwk.ext === false && extractable) throw badData('JWK "ext" Parameter and extractable mismatch');
}

/** For once the key has been described. EdDSA is the older name of Ed25519. */
function checkJwkName(algorithm, jwk, description) {
  const expected = algorithm.jwkName(description);
  if (jwk.alg === undefined || expected === undefined || jwk.alg === expected) return;
  if (jwk.alg !== 'EdDSA' || expected !== 'Ed25519') throw badData('JWK "alg" does not match the requested algorithm');
}

function readerOf(algorithm, parameters, format, data) {
  if (algorithm.usages.secret) {
    if (format === 'raw' || format === 'raw-secret') return () => data;
    if (format !== 'jwk' || algorithm.isRawOnly) return undefined;
    if (data.kty !== 'oct') throw badData('Invalid JWK "kty" Parameter');
    return () => fromBase64Url(data.k);
  }
  if (format === 'jwk') return () => readJwk(data, data.d !== undefined, 'keyData');
  if (format === 'spki' || format === 'pkcs8') return () => keys.fromDer(format, data);
  const kind = (format === 'raw' || format === 'raw-public') && algorithm.kindOf?.(parameters);
  return kind ? () => keys.fromRaw(kind, false, data) : undefined;
}

function readMaterial(algorithm, parameters, format, data) {
  const read = readerOf(algorithm, parameters, format, data);
  if (read === undefined)
    throw domError('NotSupportedError', `Unable to import ${algorithm.name} using ${format} format`);
  try {
    return read();
  } catch (error) {
    throw error.code === 'ERR_GYRE_NOT_IMPLEMENTED' ? error : badData('Invalid keyData', error);
  }
}

function writeMaterial(algorithm, key, format) {
  const { type, material } = key;
  if (format === 'jwk') {
    const alg = algorithm.jwkName(key.algorithm);
    const members =
      type === 'secret' ? { kty: 'oct', k: toBase64Url(material) } : writeJwk(material, type === 'private');
    return { key_ops: [...key.usages], ext: key.extractable, ...(alg && { alg }), ...members };
  }
  const isRaw = format === 'raw' || format === `raw-${type}`;
  if (isRaw && type === 'secret') return material.slice().buffer;
  if (isRaw && type === 'public' && algorithm.kindOf) return keys.toRaw(material, false);
  if (type === { spki: 'public', pkcs8: 'private' }[format]) return keys.toDer(format, material);
  const isWrongHalf = type !== 'secret' && (format === 'spki' || format === 'pkcs8' || algorithm.kindOf);
  throw domError(
    isWrongHalf ? 'InvalidAccessError' : 'NotSupportedError',
    `Unable to export ${algorithm.name} ${type} key using ${format} format`,
  );
}

module.exports = { checkJwk, checkJwkName, readMaterial, writeMaterial };
