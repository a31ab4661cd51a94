// A certificate as the plain object that `getPeerCertificate` gives.

const { certificateFields } = native('tls');

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const ATTRIBUTE_NAMES = {
  '2.5.4.3': 'CN',
  '2.5.4.4': 'SN',
  '2.5.4.5': 'serialNumber',
  '2.5.4.6': 'C',
  '2.5.4.7': 'L',
  '2.5.4.8': 'ST',
  '2.5.4.9': 'street',
  '2.5.4.10': 'O',
  '2.5.4.11': 'OU',
  '2.5.4.12': 'title',
  '2.5.4.15': 'businessCategory',
  '2.5.4.17': 'postalCode',
  '2.5.4.42': 'GN',
  '0.9.2342.19200300.100.1.1': 'UID',
  '0.9.2342.19200300.100.1.25': 'DC',
  '1.2.840.113549.1.9.1': 'emailAddress',
};
const ACCESS_METHODS = { '1.3.6.1.5.5.7.48.1': 'OCSP', '1.3.6.1.5.5.7.48.2': 'CA Issuers' };
/** OpenSSL's name, NIST's name and the size in bits. */
const CURVES = {
  '1.2.840.10045.3.1.7': ['prime256v1', 'P-256', 256],
  '1.3.132.0.34': ['secp384r1', 'P-384', 384],
  '1.3.132.0.35': ['secp521r1', 'P-521', 521],
};

const attributeName = (identifier) => ATTRIBUTE_NAMES[identifier] ?? identifier;
const withColons = (hex) => hex.replace(/..(?!$)/g, '$&:');

/** `Jan  2 16:03:57 2027 GMT` */
function showTime(seconds) {
  const date = new Date(seconds * 1000);
  const day = `${date.getUTCDate()}`.padStart(2);
  return `${MONTHS[date.getUTCMonth()]} ${day} ${date.toISOString().slice(-13, -5)} ${date.getUTCFullYear()} GMT`;
}

/** A repeated attribute becomes an array. */
function distinguishedName(attributes = []) {
  const name = Object.create(null);
  for (const [, identifier, value] of attributes) {
    const key = attributeName(identifier);
    name[key] = key in name ? [name[key], value].flat() : value;
  }
  return name;
}

/** A value that could pass for several names is quoted, with its commas escaped, so the list splits safely. */
function showAltName([, kind, value]) {
  const isPlain = /^[ -~]*$/.test(value) && !/["',\\]/.test(value);
  return `${kind}:${isPlain ? value : JSON.stringify(value).replaceAll(',', '\\u002c')}`;
}

function accessPoints(entries) {
  const points = Object.create(null);
  for (const [, methodAndKind, location] of entries) {
    const key = methodAndKind.replace(/^(\S+) /, (_, method) => `${ACCESS_METHODS[method] ?? method} - `);
    points[key] = [...(points[key] ?? []), location];
  }
  return points;
}

/** `der` is an ArrayBuffer. `wrap` makes the type in which the bytes of an ArrayBuffer are to be shown. */
function describeCertificate(der, wrap = (memory) => new Uint8Array(memory)) {
  const sections = Object.groupBy(certificateFields(der), (field) => field[0]);
  const plain = Object.fromEntries(sections.plain.map((field) => field.slice(1)));
  const modulus = plain.modulus && BigInt(`0x${plain.modulus}`);
  const [asn1Curve, nistCurve, curveBits] = CURVES[plain.curve] ?? [];
  return {
    subject: distinguishedName(sections.subject),
    issuer: distinguishedName(sections.issuer),
    subjectaltname: sections.altName?.map(showAltName).join(', '),
    infoAccess: sections.access && accessPoints(sections.access),
    ca: plain.ca === 'true',
    modulus: plain.modulus?.replace(/^0+/, ''),
    exponent: plain.exponent && `0x${plain.exponent.replace(/^0+/, '')}`,
    pubkey: plain.key && wrap(Uint8Array.fromHex(plain.key).buffer),
    bits: modulus ? modulus.toString(2).length : curveBits,
    valid_from: showTime(plain.notBefore),
    valid_to: showTime(plain.notAfter),
    fingerprint: withColons(plain.sha1),
    fingerprint256: withColons(plain.sha256),
    fingerprint512: withColons(plain.sha512),
    ext_key_usage: sections.purpose?.map((field) => field[2]),
    serialNumber: plain.serial,
    raw: wrap(der),
    asn1Curve,
    nistCurve,
  };
}

module.exports = { attributeName, describeCertificate, showAltName };
