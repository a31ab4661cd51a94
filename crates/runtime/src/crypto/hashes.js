// Hash functions by name.

const binding = native('crypto');

/** Only names that were found, of which there are few. */
const found = new Map();

/** `{ id, size, isExtendable }` for any of OpenSSL's names for a hash, in any case; otherwise undefined. */
function findHash(name) {
  let algorithm = found.get(name);
  if (algorithm !== undefined) return algorithm;
  const row = binding.findHash(name);
  if (row === undefined) return undefined;
  algorithm = { id: row[0], size: row[1], isExtendable: row[2] };
  found.set(name, algorithm);
  return algorithm;
}

module.exports = { findHash };
