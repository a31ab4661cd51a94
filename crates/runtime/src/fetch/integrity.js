// The `integrity` of a request, a script or a style sheet (https://www.w3.org/TR/SRI/#does-response-match-metadatalist).

const { findHash } = require('runtime/crypto/hashes');
const { Body } = require('runtime/fetch/body');

const STRONGEST_FIRST = ['512', '384', '256'];

/** Only the strongest hash that `metadata` names counts. With none that is known, anything matches. */
function matches(bytes, metadata) {
  const claims = [...metadata.matchAll(/(?:^|\s)sha(256|384|512)-([\w+/-]*)/gi)];
  const bits = STRONGEST_FIRST.find((size) => claims.some((claim) => claim[1] === size));
  if (bits === undefined) return true;
  const { id, size } = findHash(`SHA-${bits}`);
  const digest = native('crypto').digestOnce(id, undefined, bytes, size, undefined);
  const spellings = ['base64', 'base64url'].map((alphabet) => digest.toBase64({ alphabet, omitPadding: true }));
  return claims.some((claim) => claim[1] === bits && spellings.includes(claim[2]));
}

/** Reads all of `body`, and resolves to one with the same bytes if they match. */
async function verifyBody(body, metadata) {
  const bytes = body && (await new Promise((resolve, reject) => body.readAll(resolve, reject)));
  if (bytes === null || !matches(bytes, metadata)) throw new Error('integrity mismatch');
  return new Body(bytes);
}

module.exports = { matches, verifyBody };
