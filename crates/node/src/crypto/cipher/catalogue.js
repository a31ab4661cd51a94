// The ciphers by name, and what each asks of its key, IV and tag.

const { validateInt32, validateObject, validateUint32 } = require('runtime/validate');
const { coded, errors } = require('node/crypto/common');

/** OpenSSL's numbers for each mode with keys of 128, 192 and 256 bits. */
const AES_MODES = {
  cbc: [419, 423, 427],
  cfb: [421, 425, 429],
  cfb1: [650, 651, 652],
  cfb8: [653, 654, 655],
  ctr: [904, 905, 906],
  ecb: [418, 422, 426],
  gcm: [895, 898, 901],
  ofb: [420, 424, 428],
};
const GCM_TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];
const LONGEST_GCM_IV = 128;
const ONLY_IN_NODE =
  /^(aria|camellia|des-ede|des3|sm4|id-smime|chacha20$)|^(id-)?aes-?(128|192|256)-(cbc-cts|ccm|gcm-siv|ocb|siv|wrap|xts)/i;

/** `mode` is what the native takes, and `info` what getCipherInfo gives. */
const ciphers = new Map();

function addAes(mode, bits, nid) {
  const name = `aes-${bits}-${mode}`;
  const info = {
    mode: mode.slice(0, 3),
    name: mode === 'gcm' ? `id-aes${bits}-gcm` : name,
    nid,
    keyLength: bits / 8,
    blockSize: mode === 'cbc' || mode === 'ecb' ? 16 : 1,
  };
  if (mode !== 'ecb') info.ivLength = mode === 'gcm' ? 12 : 16;
  const cipher = { mode, info, isAuthenticated: mode === 'gcm' };
  ciphers.set(name, cipher).set(mode === 'cbc' ? `aes${bits}` : info.name, cipher);
}

for (const [mode, nids] of Object.entries(AES_MODES)) {
  for (const [index, nid] of nids.entries()) addAes(mode, 128 + 64 * index, nid);
}
ciphers.set('chacha20-poly1305', {
  mode: 'chacha20-poly1305',
  info: { mode: 'stream', name: 'chacha20-poly1305', nid: 1018, keyLength: 32, ivLength: 12 },
  isAuthenticated: true,
});

function cipherNamed(name) {
  const cipher = ciphers.get(name.toLowerCase());
  if (cipher !== undefined) return cipher;
  throw ONLY_IN_NODE.test(name)
    ? errors().notImplemented(`The cipher ${name}`)
    : coded('ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
}

const takesIv = ({ mode, info }, length) =>
  mode === 'gcm' ? length > 0 && length <= LONGEST_GCM_IV : length === (info.ivLength ?? 0);

const takesTag = ({ mode }, length) => (mode === 'gcm' ? GCM_TAG_LENGTHS.includes(length) : length > 0 && length <= 16);

function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') validateInt32(nameOrNid, 'nameOrNid');
  else if (typeof nameOrNid !== 'string') throw errors().invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  validateObject(options, 'options');
  const { keyLength, ivLength } = options;
  if (keyLength !== undefined) validateUint32(keyLength, 'options.keyLength');
  if (ivLength !== undefined) validateUint32(ivLength, 'options.ivLength');
  const cipher =
    ciphers.get(`${nameOrNid}`.toLowerCase()) ?? ciphers.values().find(({ info }) => info.nid === nameOrNid);
  if (cipher === undefined || (keyLength !== undefined && keyLength !== cipher.info.keyLength)) return undefined;
  if (ivLength !== undefined && !takesIv(cipher, ivLength)) return undefined;
  return ivLength ? { ...cipher.info, ivLength } : { ...cipher.info };
}

module.exports = { cipherNamed, getCipherInfo, getCiphers: () => [...ciphers.keys()].sort(), takesIv, takesTag };
