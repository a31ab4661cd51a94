// Whether a certificate is for the host that was asked for (RFC 6125, section 6.4).

const { codedError } = require('runtime/errors');

const { canonicalAddress, ipVersion } = native('socket');

const withoutRoot = (name) => name.replace(/\.$/, '');
/** Only ASCII is folded: some other capitals have ASCII letters as their small forms. */
const labelsOf = (name) =>
  withoutRoot(name)
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split('.');

/** A wildcard stands within the first label only, and needs two labels after it. */
function matchesHost(pattern, hostLabels) {
  const labels = labelsOf(pattern);
  if (labels.length !== hostLabels.length || !labels.every((label) => /^[!-\x7f]+$/.test(label))) return false;
  if (labels.some((label, i) => i > 0 && label !== hostLabels[i])) return false;
  const [first, host] = [labels[0], hostLabels[0]];
  const pieces = first.split('*');
  if (pieces.length === 1 || first.includes('xn--')) return first === host;
  if (pieces.length > 2 || labels.length <= 2) return false;
  return host.length >= first.length - 1 && host.startsWith(pieces[0]) && host.endsWith(pieces[1]);
}

/** The values of the entries in `list` that are of `kind`. A quoted value is JSON. */
function altNamesOf(list, kind) {
  const entries = list?.match(/(?:"(?:[^"\\]|\\.)*"|[^,]|,(?! ))+/g) ?? [];
  return entries
    .map((entry) => entry.trimStart())
    .filter((entry) => entry.startsWith(`${kind}:`))
    .map((entry) => entry.slice(kind.length + 1))
    .map((value) => (value.startsWith('"') ? JSON.parse(value) : value));
}

/** Undefined if there is none. */
function mismatchOf(host, { subject, subjectaltname }) {
  if (ipVersion(host) !== 0) {
    const addresses = altNamesOf(subjectaltname, 'IP Address').map(canonicalAddress);
    if (addresses.includes(canonicalAddress(host))) return undefined;
    return `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  const hostLabels = labelsOf(host);
  const anyMatches = (patterns) => patterns.some((pattern) => matchesHost(pattern, hostLabels));
  const dnsNames = altNamesOf(subjectaltname, 'DNS');
  if (dnsNames.length > 0) {
    return anyMatches(dnsNames) ? undefined : `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  }
  if (!subject?.CN) return 'Cert does not contain a DNS name';
  return anyMatches([subject.CN].flat()) ? undefined : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

/** `cert` is as `describeCertificate` gives it. Returns the error, or undefined. */
function checkServerIdentity(hostname, cert) {
  const host = withoutRoot(`${hostname}`);
  const reason = mismatchOf(host, cert);
  if (reason === undefined) return undefined;
  const message = `Hostname/IP does not match certificate's altnames: ${reason}`;
  return Object.assign(codedError(Error, 'ERR_TLS_CERT_ALTNAME_INVALID', message), { reason, host, cert });
}

module.exports = { checkServerIdentity };
