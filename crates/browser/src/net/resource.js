// Loading what a document needs whole: scripts, style sheets, frames, images and media.

const { cancelTask, queueResponse } = require('browser/loop');
const { LATENCY_MS, isInFolder, readFile } = require('browser/net/folder');
const realm = require('browser/realm');

function complain(href, reason) {
  const { pathOf, printProblem } = require('browser/realm/errors');
  printProblem(`Failed to load ${pathOf(href).slice(0, 200)}: ${reason}`);
  return null;
}

/** `integrity` is the attribute of that name, or null. An opaque resource fails, or a page could guess at its bytes. */
const isIntact = ({ bytes, isOpaque }, integrity) =>
  !integrity || (!isOpaque && require('runtime/fetch/integrity').matches(bytes, integrity));

/** Gives null for a resource that is not intact, as for one that failed to load. */
const verified = (resource, integrity) =>
  resource === null || isIntact(resource, integrity)
    ? resource
    : complain(resource.url, 'it fails its integrity check');

/** As `loadResource` would give it, or undefined if it has to come over the network. */
function readAtOnce(href) {
  if (isInFolder(href)) {
    const file = readFile(href);
    return file === null
      ? complain(href, "there is no such file in the page's folder")
      : { ...file, url: href, isOpaque: false };
  }
  if (/^https?:/.test(href)) return undefined;
  try {
    const { status, headers, bytes } = require('browser/net/request').requestAtOnce(href);
    return status === 200 ? { bytes, type: headers.get('content-type') ?? '', url: href, isOpaque: false } : null;
  } catch (error) {
    return complain(href, error.message);
  }
}

/**
 * Calls `done` in a task with `{ bytes, type, url, isOpaque }`, or with null for a failure or an error status.
 * `mode` is that of `fetch`. Returns a function that cancels it.
 */
function loadResource(href, mode, done) {
  const finish = (resource) => realm.isActive && done(resource);
  const local = readAtOnce(href);
  if (local !== undefined) {
    const task = queueResponse(() => finish(local), LATENCY_MS);
    return () => cancelTask(task);
  }
  const { createRequest, send } = require('browser/net/request');
  const chunks = [];
  return send(createRequest(href, { mode }), {
    isPrivileged: true,
    onChunk: (bytes) => chunks.push(bytes),
    onFailure: (error) => finish(complain(href, error.cause?.message ?? error.message)),
    onEnd({ status, headers, href: url, type, isRedirected }) {
      if (status < 200 || status > 299) return finish(complain(href, `the server answered with status ${status}`));
      const bytes = require('browser/net/bytes').concatenate(chunks);
      finish({ bytes, type: headers.get('content-type') ?? '', url, isRedirected, isOpaque: type === 'opaque' });
    },
  });
}

module.exports = { isIntact, loadResource, readAtOnce, verified };
