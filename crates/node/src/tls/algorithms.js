// The `ciphers`, `ecdhCurve` and version options, read as lists of IANA numbers. There is only TLS 1.2 and 1.3, with
// forward secrecy and authenticated encryption; a name for anything older selects nothing.

const { codedError, notImplemented } = require('runtime/errors');
const { DEFAULT_GROUPS, DEFAULT_SUITES, opensslError } = require('runtime/socket/tls');

const VERSIONS = ['TLSv1', 'TLSv1.1', 'TLSv1.2', 'TLSv1.3'];
/** The `secureOptions` bits that rule a version out. */
const VERSION_BANS = { 'TLSv1.2': 0x08000000, 'TLSv1.3': 0x20000000 };
const TLS12_KEYWORDS = ['ALL', 'DEFAULT', 'HIGH', 'TLSv1.2', 'ECDH', 'ECDHE', 'EECDH', 'kECDHE', 'kEECDH'];

const modern = (name) => ({ name, standardName: name, version: 'TLSv1.3', keywords: [name] });

function classic(signer, cipher, standardCipher) {
  const name = `ECDHE-${signer}-${cipher}`;
  const cipherWords = cipher.startsWith('AES') ? ['AES', 'AESGCM', cipher.slice(0, 6)] : ['CHACHA20'];
  const signerWords = signer === 'RSA' ? ['aRSA'] : ['aECDSA', 'ECDSA'];
  const keywords = [name, ...TLS12_KEYWORDS, ...cipherWords, ...signerWords];
  return { name, standardName: `TLS_ECDHE_${signer}_WITH_${standardCipher}`, version: 'TLSv1.2', keywords };
}

const SUITES = new Map([
  [0x1301, modern('TLS_AES_128_GCM_SHA256')],
  [0x1302, modern('TLS_AES_256_GCM_SHA384')],
  [0x1303, modern('TLS_CHACHA20_POLY1305_SHA256')],
  [0xc02b, classic('ECDSA', 'AES128-GCM-SHA256', 'AES_128_GCM_SHA256')],
  [0xc02c, classic('ECDSA', 'AES256-GCM-SHA384', 'AES_256_GCM_SHA384')],
  [0xc02f, classic('RSA', 'AES128-GCM-SHA256', 'AES_128_GCM_SHA256')],
  [0xc030, classic('RSA', 'AES256-GCM-SHA384', 'AES_256_GCM_SHA384')],
  [0xcca8, classic('RSA', 'CHACHA20-POLY1305', 'CHACHA20_POLY1305_SHA256')],
  [0xcca9, classic('ECDSA', 'CHACHA20-POLY1305', 'CHACHA20_POLY1305_SHA256')],
]);

const GROUPS = new Map([
  [0x17, { type: 'ECDH', name: 'prime256v1', size: 256, aliases: ['p-256', 'secp256r1'] }],
  [0x18, { type: 'ECDH', name: 'secp384r1', size: 384, aliases: ['p-384'] }],
  [0x1d, { type: 'ECDH', name: 'X25519', size: 253, aliases: [] }],
  [0x11eb, { type: 'TLSGroup', name: 'SecP256r1MLKEM768', size: undefined, aliases: [] }],
  [0x11ec, { type: 'TLSGroup', name: 'X25519MLKEM768', size: undefined, aliases: [] }],
]);
const MISSING_GROUPS = /^(p-521|secp\d+[kr]1|prime\d+v\d|x448|brainpool.*|ffdhe\d+|.*mlkem\d+)$/;

const DEFAULT_CIPHERS = DEFAULT_SUITES.map((number) => SUITES.get(number).name).join(':');

const isModern = (number) => SUITES.get(number).version === 'TLSv1.3';

/** OpenSSL's cipher list: a word adds suites, or with `!` bans, `-` removes and `+` demotes them. */
function applyWords(words) {
  let chosen = [];
  const banned = new Set();
  for (const word of words) {
    const [, operator, rest] = /^([!+-]?)(.*)$/s.exec(word);
    const fits = (number) => rest.split('+').every((keyword) => SUITES.get(number).keywords.includes(keyword));
    const others = chosen.filter((number) => !fits(number));
    if (operator === '!') for (const number of DEFAULT_SUITES.filter(fits)) banned.add(number);
    else if (operator === '-') chosen = others;
    else if (operator === '+') chosen = [...others, ...chosen.filter(fits)];
    else chosen = [...new Set([...chosen, ...DEFAULT_SUITES.filter(fits)])];
  }
  return chosen.filter((number) => !banned.has(number));
}

/** A list that names no TLS 1.3 suite leaves those at their defaults. */
function suitesOf(ciphers) {
  if (ciphers === DEFAULT_CIPHERS) return DEFAULT_SUITES;
  const words = ciphers.split(/[:, ]+/).filter(Boolean);
  const chosen = applyWords(words);
  if (chosen.length === 0) throw opensslError('no cipher match', `the suites are ${DEFAULT_CIPHERS}`);
  if (chosen.some(isModern)) return chosen;
  return [
    ...DEFAULT_SUITES.filter((number) => isModern(number) && !words.includes(`!${SUITES.get(number).name}`)),
    ...chosen,
  ];
}

function groupsOf(curves) {
  if (curves === 'auto') return DEFAULT_GROUPS;
  const numbers = curves.split(':').flatMap((curve) => {
    const wanted = curve.toLowerCase();
    const found = [...GROUPS].find(
      ([, { name, aliases }]) => name.toLowerCase() === wanted || aliases.includes(wanted),
    );
    if (found === undefined && !MISSING_GROUPS.test(wanted)) {
      throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Failed to set ECDH curve');
    }
    return found ? [found[0]] : [];
  });
  if (numbers.length === 0) throw notImplemented(`The TLS group ${curves}`);
  return [numbers];
}

function versionIndex(version, bound) {
  if (VERSIONS.includes(version)) return VERSIONS.indexOf(version);
  const message = `${JSON.stringify(version)} is not a valid ${bound} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** The least and greatest version that an OpenSSL method name allows. */
function rangeOfMethod(method) {
  const [, family] = /^(TLS|TLSv1|TLSv1_[12]|SSLv2|SSLv3|SSLv23)(?:_client|_server)?_method$/.exec(method) ?? [];
  if (family === 'TLS') return ['TLSv1', 'TLSv1.3'];
  if (family === 'SSLv23') return ['TLSv1', 'TLSv1.2'];
  if (family?.startsWith('TLS')) return [family.replace('_', '.'), family.replace('_', '.')];
  const message = family ? `${family} methods disabled` : `Unknown method: ${method}`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
}

/** `defaults` is the tls module, whose DEFAULT_ properties a program may change. */
function versionsOf({ secureProtocol, minVersion, maxVersion, secureOptions }, defaults) {
  if (secureProtocol && (minVersion ?? maxVersion) != null) {
    const [version, method] = [minVersion ?? maxVersion, secureProtocol].map((value) => JSON.stringify(value));
    const message = `TLS protocol version ${version} conflicts with secureProtocol ${method}`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const [least, greatest] = secureProtocol
    ? rangeOfMethod(secureProtocol)
    : [minVersion ?? defaults.DEFAULT_MIN_VERSION, maxVersion ?? defaults.DEFAULT_MAX_VERSION];
  const range = VERSIONS.slice(versionIndex(least, 'minimum'), versionIndex(greatest, 'maximum') + 1);
  return range.filter((version) => !(secureOptions & VERSION_BANS[version]));
}

module.exports = { DEFAULT_CIPHERS, GROUPS, groupsOf, SUITES, suitesOf, versionsOf };
