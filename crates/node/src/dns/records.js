// Resource records in the shapes that Node gives them. mod.rs gives each as `[type, ttl, numbers, texts]`, with its
// fields in wire order and a byte for each character.

const { addressAsHex } = native('socket');

const TYPE_NUMBERS = {
  A: 1,
  NS: 2,
  CNAME: 5,
  SOA: 6,
  PTR: 12,
  MX: 15,
  TXT: 16,
  AAAA: 28,
  SRV: 33,
  NAPTR: 35,
  TLSA: 52,
  ANY: 255,
  CAA: 257,
};

const firstText = (_numbers, [text]) => text;

/** In the order in which `resolveAny` lists them. */
const SHAPES = {
  A: firstText,
  CNAME: firstText,
  AAAA: firstText,
  MX: ([priority], [exchange]) => ({ exchange, priority, type: 'MX' }),
  NS: firstText,
  TXT: (_numbers, texts) => texts,
  SRV: ([priority, weight, port], [name]) => ({ name, port, priority, weight, type: 'SRV' }),
  NAPTR: ([order, preference], [flags, service, regexp, replacement]) => ({
    flags,
    service,
    regexp,
    replacement,
    order,
    preference,
    type: undefined,
  }),
  PTR: firstText,
  SOA: ([serial, refresh, retry, expire, minttl], [nsname, hostmaster]) => ({
    nsname,
    hostmaster,
    serial,
    refresh,
    retry,
    expire,
    minttl,
    type: undefined,
  }),
  TLSA: ([certUsage, selector, match, ...data]) => ({ certUsage, selector, match, data: Uint8Array.from(data).buffer }),
  CAA: ([critical], [tag, value]) => ({ critical, type: 'CAA', [tag]: value }),
};

const isAddressType = (type) => type === 'A' || type === 'AAAA';

function shapeRecords(type, records, wantsTtl) {
  return records
    .filter(([number]) => number === TYPE_NUMBERS[type])
    .map(([, ttl, numbers, texts]) => {
      const shaped = SHAPES[type](numbers, texts);
      return wantsTtl && isAddressType(type) ? { address: shaped, ttl } : shaped;
    });
}

function labelled(type, shaped) {
  if (Array.isArray(shaped)) return { entries: shaped, type };
  return typeof shaped === 'string' ? { value: shaped, type } : { ...shaped, type };
}

/** Undefined if there is no record of that type. */
function shapeAnswers(type, records, wantsTtl) {
  const answers =
    type === 'ANY'
      ? Object.keys(SHAPES).flatMap((each) => shapeRecords(each, records, true).map((shaped) => labelled(each, shaped)))
      : shapeRecords(type, records, wantsTtl);
  if (answers.length === 0) return undefined;
  return type === 'SOA' ? answers[0] : answers;
}

/** The name under which the PTR records of `address` are found. */
function reverseName(address) {
  if (address.includes(':')) return `${[...addressAsHex(address)].reverse().join('.')}.ip6.arpa`;
  return `${address.split('.').reverse().join('.')}.in-addr.arpa`;
}

module.exports = { reverseName, shapeAnswers, TYPE_NUMBERS };
