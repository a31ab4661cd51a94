// The elliptic curves by name.

const errors = () => require('runtime/errors');

/** From OpenSSL's names, which the natives use, to those of JWK. */
const JWK_CURVES = new Map([
  ['prime256v1', 'P-256'],
  ['secp224r1', 'P-224'],
  ['secp256k1', 'secp256k1'],
  ['secp384r1', 'P-384'],
  ['secp521r1', 'P-521'],
]);
const ONLY_IN_NODE = /^(sec[pt]\d|prime\d|brainpool|c2[pt]nb|wap-wsg|Oakley|SM2$|[PBK]-\d)/;

/** OpenSSL's name, given either. */
function curveNamed(name) {
  for (const [curve, jwkName] of JWK_CURVES) {
    if (name === curve || name === jwkName) return curve;
  }
  if (ONLY_IN_NODE.test(name)) throw errors().notImplemented(`The curve ${name}`);
  throw errors().codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
}

/** A key's `asymmetricKeyType`, from the natives' name for its kind. */
const typeOfKind = (kind) => (JWK_CURVES.has(kind) ? 'ec' : kind);

module.exports = { JWK_CURVES, curveNamed, getCurves: () => [...JWK_CURVES.keys()], typeOfKind };
