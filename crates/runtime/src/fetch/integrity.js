// The `integrity` option of a request (https://www.w3.org/TR/SRI/#does-response-match-metadatalist).

const { Body } = require('runtime/fetch/body');
const { crypto } = require('runtime/crypto');

const STRONGEST_FIRST = ['512', '384', '256'];

/** Only the strongest hash that `metadata` names counts. With none that is known, anything matches. */
async function matches(bytes, metadata) {
  const claims = [...metadata.matchAll(/(?:^|\s)sha(256|384|512)-([\w+/-]*)/gi)];
  const bits = STRONGEST_FIRST.find((size) => claims.some((claim) => claim[1] === size));
  if (bits === undefined) return true;
  const digest = new Uint8Array(await crypto.subtle.digest(`SHA-${bits}`, bytes));
  const spellings = ['base64', 'base64url'].map((alphabet) => digest.toBase64({ alphabet, omitPadding: true }));
  return claims.some((claim) => claim[1] === bits && spellings.includes(claim[2]));
}

/** Reads all of `body`, and resolves to one with the same bytes if they match. */
async function verifyBody(body, metadata) {
  const bytes = body && (await new Promise((resolve, reject) => body.readAll(resolve, reject)));
  if (bytes === null || !(await matches(bytes, metadata))) throw new Error('integrity mismatch');
  return new Body(bytes);
}

module.exports = { verifyBody };
