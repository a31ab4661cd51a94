// The algorithms that use a secret key: AES, HMAC, HKDF and PBKDF2. index.js says what an algorithm provides.

const { domError, hashIdOf, later, operationFailed } = require('runtime/crypto/subtle/parameters');
const { digestLater, equalInConstantTime } = native('crypto');

const AES_LENGTHS = [128, 192, 256];
const GCM_TAG_LENGTHS = [32, 64, 96, 104, 112, 120, 128];
const BLOCK = 16;
const WRAPPING = ['wrapKey', 'unwrapKey'];
const HASH_BLOCK_BITS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA3-256': 1088, 'SHA3-384': 832, 'SHA3-512': 576 };

const badParameter = (message) => domError('OperationError', message);

function join(first, second) {
  const whole = new Uint8Array(first.length + second.length);
  whole.set(first);
  whole.set(second, first.length);
  return whole.buffer;
}

/** Resolves to the output, and its last block or the tag. */
const runCipher = (mode, isDecipher, key, iv, data, associated = '', expectedTag = '') =>
  later((done) => native('cipher').runLater(mode, isDecipher, key.material, iv, associated, data, expectedTag, done));

function blockOf(parameters, member) {
  const block = parameters.bytes(member);
  if (block.length !== BLOCK) throw badParameter(`algorithm.${member} must contain exactly 16 bytes`);
  return block;
}

const cbc = async (isDecipher, parameters, key, data) =>
  join(...(await runCipher('cbc', isDecipher, key, blockOf(parameters, 'iv'), data)));
const kw = async (isDecipher, _, key, data) => join(...(await runCipher('kw', isDecipher, key, '', data)));

/** Only the last `length` bits count, so a message that takes them past their top goes in two runs. */
async function ctr(_, parameters, key, data) {
  const [counter, length] = [blockOf(parameters, 'counter'), parameters.unsigned('length')];
  if (length === 0 || length > 128) throw badParameter('AES-CTR algorithm.length must be between 1 and 128');
  const [start, period] = [BigInt(`0x${counter.toHex()}`), 1n << BigInt(length)];
  if (Math.ceil(data.length / BLOCK) > period) throw operationFailed();
  const room = Number(period - (start % period)) * BLOCK;
  const [head] = await runCipher('ctr', false, key, counter, data.subarray(0, room));
  if (data.length <= room) return head.buffer;
  const wrapped = Uint8Array.fromHex((start - (start % period)).toString(16).padStart(2 * BLOCK, '0'));
  return join(head, (await runCipher('ctr', false, key, wrapped, data.subarray(room)))[0]);
}

async function gcm(isDecipher, parameters, key, data) {
  const iv = parameters.bytes('iv');
  const associated = parameters.has('additionalData') ? parameters.bytes('additionalData') : '';
  const tagBits = parameters.has('tagLength') ? parameters.unsigned('tagLength') : 128;
  if (!GCM_TAG_LENGTHS.includes(tagBits)) throw badParameter(`${tagBits} is not a valid AES-GCM tag length`);
  const end = isDecipher ? data.length - tagBits / 8 : data.length;
  if (end < 0) throw badParameter('The provided data is too small.');
  if (iv.length === 0) throw operationFailed();
  const [output, tag] = await runCipher(
    'gcm',
    isDecipher,
    key,
    iv,
    data.subarray(0, end),
    associated,
    data.subarray(end),
  );
  return isDecipher ? output.buffer : join(output, tag.subarray(0, tagBits / 8));
}

const aes = (mode, run, usages = ['encrypt', 'decrypt', ...WRAPPING]) => ({
  name: `AES-${mode}`,
  usages: { secret: usages },
  jwkUse: 'enc',
  jwkName: ({ length }) => `A${length}${mode}`,
  lengthOf(parameters) {
    const length = parameters.unsigned('length');
    if (!AES_LENGTHS.includes(length)) throw badParameter('Invalid key length');
    return length;
  },
  describe(_, material) {
    if (!AES_LENGTHS.includes(8 * material.length)) throw domError('DataError', 'Invalid key length');
    return { length: 8 * material.length };
  },
  encrypt: run.bind(null, false),
  decrypt: run.bind(null, true),
});

const hmac = {
  name: 'HMAC',
  usages: { secret: ['sign', 'verify'] },
  jwkUse: 'sig',
  jwkName: ({ hash }) => (hash.name.startsWith('SHA-') ? `HS${hash.name.slice(4)}` : undefined),
  lengthOf(parameters) {
    const length = parameters.has('length')
      ? parameters.unsigned('length')
      : (HASH_BLOCK_BITS[parameters.hash().name] ?? 1024);
    if (length === 0) throw badParameter('Zero-length key is not supported');
    return length;
  },
  describe(parameters, material) {
    const length = parameters.has('length') ? parameters.unsigned('length') : 8 * material.length;
    if (length === 0) throw domError('DataError', 'Zero-length key is not supported');
    if (Math.ceil(length / 8) !== material.length) throw domError('DataError', 'Invalid key length');
    return { length, hash: parameters.hash() };
  },
  /** Copies, since a KeyObject may share the bytes. */
  trim: (material, { length }) =>
    length % 8 === 0 ? material : material.with(-1, material.at(-1) & (0xff00 >> (length % 8))),
  sign: (_, key, data) => later((done) => digestLater(hashIdOf(key.algorithm.hash), key.material, data, done)),
  async verify(parameters, key, signature, data) {
    return equalInConstantTime(new Uint8Array(await hmac.sign(parameters, key, data)), signature);
  },
};

/** `start(parameters, hashId, secret, byteLength, done)` calls the native. */
const derivation = (name, start) => ({
  name,
  usages: { secret: ['deriveKey', 'deriveBits'] },
  isRawOnly: true,
  lengthOf: () => null,
  describe: () => ({}),
  deriveBits(parameters, key, length) {
    const hash = hashIdOf(parameters.hash());
    if (length === null) throw badParameter('length cannot be null');
    if (length % 8 !== 0) throw badParameter('length must be a multiple of 8');
    return length === 0 ? new ArrayBuffer(0) : later((done) => start(parameters, hash, key.material, length / 8, done));
  },
});

module.exports = [
  aes('CBC', cbc),
  aes('CTR', ctr),
  aes('GCM', gcm),
  aes('KW', kw, WRAPPING),
  hmac,
  derivation('HKDF', (parameters, hash, secret, size, done) =>
    native('derivation').hkdf(hash, secret, parameters.bytes('salt'), parameters.bytes('info'), size, done),
  ),
  derivation('PBKDF2', (parameters, hash, secret, size, done) => {
    const iterations = parameters.unsigned('iterations');
    if (iterations === 0) throw badParameter('iterations cannot be zero');
    native('derivation').pbkdf2(hash, secret, parameters.bytes('salt'), iterations, size, done);
  }),
];
