// Asymmetric keys to and from JSON Web Keys (RFC 7518, section 6, and RFC 8037).

const { validateObject } = require('runtime/validate');
const { codedError, notImplemented } = require('runtime/errors');
const { JWK_CURVES, curveNamed } = require('runtime/crypto/keys/curves');
const keys = native('keys');

/** In the order of PKCS #1. */
const RSA_MEMBERS = ['n', 'e', 'd', 'p', 'q', 'dp', 'dq', 'qi'];
const OKP_CURVES = { __proto__: null, ed25519: 'Ed25519', x25519: 'X25519' };
const UNCOMPRESSED = 4;

const invalidJwk = (message) => codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);
const toBase64Url = (bytes) => new Uint8Array(bytes).toBase64({ alphabet: 'base64url', omitPadding: true });
/** Keys in the wild use either alphabet. */
const fromBase64Url = (text) => Uint8Array.fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));

function kindOfJwk({ kty, crv }) {
  if (kty === 'RSA') return 'rsa';
  if (kty === 'EC') return curveNamed(`${crv}`);
  if (kty === 'AKP' || (kty === 'OKP' && (crv === 'Ed448' || crv === 'X448'))) {
    throw notImplemented(`The key type ${crv ?? kty}`);
  }
  if (kty !== 'OKP') throw invalidJwk(`${kty} is not a supported JWK key type`);
  if (!Object.values(OKP_CURVES).includes(crv)) throw invalidJwk('Invalid JWK OKP key');
  return crv.toLowerCase();
}

function readMembers(jwk, kind, isPrivate) {
  const member = (name) => fromBase64Url(jwk[name]);
  if (kind === 'rsa') return keys.fromRsaIntegers(RSA_MEMBERS.slice(0, isPrivate ? undefined : 2).map(member));
  const point = kind in OKP_CURVES ? member('x') : Uint8Array.of(UNCOMPRESSED, ...member('x'), ...member('y'));
  const publicKey = keys.fromRaw(kind, false, point);
  if (!isPrivate) return publicKey;
  const privateKey = keys.fromRaw(kind, true, member('d'));
  if (!keys.areEqual(publicKey, privateKey)) throw new Error('The public part is that of another key');
  return privateKey;
}

function readJwk(jwk, isPrivate, name) {
  validateObject(jwk, name);
  const kind = kindOfJwk(jwk);
  if (isPrivate && jwk.d === undefined) throw invalidJwk('JWK does not contain private key material');
  try {
    return readMembers(jwk, kind, isPrivate);
  } catch {
    throw invalidJwk(`Invalid JWK ${jwk.kty} key`);
  }
}

function writeJwk(handle, isPrivate) {
  const kind = keys.kindOf(handle);
  if (kind === 'dsa' || kind === 'rsa-pss')
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  if (kind === 'secp224r1')
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${kind}.`);
  if (kind === 'rsa') {
    const members = keys
      .rsaIntegers(handle, isPrivate)
      .map((integer, index) => [RSA_MEMBERS[index], toBase64Url(integer)]);
    return { kty: 'RSA', ...Object.fromEntries(members) };
  }
  const point = new Uint8Array(keys.toRaw(handle, false));
  const middle = (point.length + 1) / 2;
  const jwk =
    kind in OKP_CURVES
      ? { kty: 'OKP', crv: OKP_CURVES[kind], x: toBase64Url(point) }
      : {
          kty: 'EC',
          x: toBase64Url(point.subarray(1, middle)),
          y: toBase64Url(point.subarray(middle)),
          crv: JWK_CURVES.get(kind),
        };
  if (isPrivate) jwk.d = toBase64Url(keys.toRaw(handle, true));
  return jwk;
}

module.exports = { fromBase64Url, readJwk, toBase64Url, writeJwk };
