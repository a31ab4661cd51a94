// `url.resolve`: RFC 3986, section 5.2, over the fields of legacy Url objects, with Node's departures from it.

const { isSlashed } = require('node/url/legacy');

const segmentsOf = (pathname) => (pathname ? pathname.split('/') : []);
const withPath = (url) => ({ ...url, path: (url.pathname ?? '') + (url.search ?? '') || null });

/** Section 5.2.4. A path with no root keeps the `..` that climb out of it. */
function removeDotSegments(segments, isRooted, mayBeDirectory) {
  const last = segments.at(-1);
  const kept = [];
  let climbs = 0;
  for (const segment of segments) {
    if (segment === '..') climbs += kept.pop() === undefined ? 1 : 0;
    else if (segment !== '.') kept.push(segment);
  }
  if (!isRooted) kept.unshift(...Array(climbs).fill('..'));
  const endsInSlash = last === '' || (mayBeDirectory && (last === '.' || last === '..'));
  return { kept, endsInSlash };
}

function mergeSegments(base, reference, isAbsolute) {
  if (isAbsolute) return reference;
  return reference.length === 0 ? base : [...base.slice(0, -1), ...reference];
}

function finishSegments({ kept, endsInSlash }, needsRoot) {
  const segments = needsRoot && kept[0] !== '' ? ['', ...kept] : kept;
  return endsInSlash && !segments.join('/').endsWith('/') ? [...segments, ''] : segments;
}

function resolveOtherScheme(base, reference) {
  if (!isSlashed(reference.protocol)) return reference;
  let { host, pathname } = reference;
  // `http:a/b` names the host `a`.
  if (!host && reference.protocol !== 'file:') {
    const [, first, rest] = /^\/*([^/]*)(.*)$/s.exec(pathname ?? '');
    host = first;
    pathname = rest.replace(/^\/\//, '/') || '/';
  }
  const slashes = base.slashes || reference.slashes;
  return withPath({ ...reference, slashes, host: host || '', hostname: reference.hostname || host, pathname });
}

function resolveHierarchical(base, reference, target) {
  const isAbsolute = Boolean(reference.host) || reference.pathname?.[0] === '/';
  if (isAbsolute && typeof reference.host === 'string') {
    const { host, hostname, port } = reference;
    Object.assign(target, { host, hostname, port, auth: host === base.host ? base.auth : null });
  }
  const segments = mergeSegments(segmentsOf(base.pathname), segmentsOf(reference.pathname), isAbsolute);
  if (segments.length === 0) return { ...target, pathname: null, path: target.search ? `/${target.search}` : null };
  const isRooted = isAbsolute || base.pathname?.[0] === '/' || Boolean(base.host && reference.pathname);
  const cleaned = removeDotSegments(segments, isRooted, Boolean(target.host) || segments.length > 1);
  const finished = finishSegments(cleaned, isRooted || Boolean(target.host && cleaned.kept.length > 0));
  return withPath({
    ...target,
    auth: reference.auth || target.auth,
    pathname: finished.length > 0 ? finished.join('/') : null,
  });
}

/** In a scheme such as `mailto:`, what was parsed as the host is really the first segment of the path. */
function hostAsSegment({ host, pathname }) {
  const segments = segmentsOf(pathname);
  return host ? [host, ...segments.slice(segments[0] === '' ? 1 : 0)] : segments;
}

function resolveOpaque(base, reference, target) {
  const isAbsolute = Boolean(reference.host) || reference.pathname?.[0] === '/';
  const baseSegments = hostAsSegment(base);
  const ownSegments = hostAsSegment(reference);
  const merged = mergeSegments(baseSegments, ownSegments, isAbsolute);
  const auth = reference.auth || (reference.protocol ? null : base.auth);
  if (merged.length === 0) return { ...target, auth, host: '', hostname: '', port: null, pathname: null, path: null };
  const isRooted = isAbsolute || base.pathname?.[0] === '/' || Boolean(base.host && reference.pathname);
  const needsRoot = isRooted && (ownSegments[0] === '' || baseSegments[0] === '');
  const segments = finishSegments(removeDotSegments(merged, isRooted, merged.length > 1), needsRoot);
  const [first = '', ...rest] = segments;
  const [user, name] = first.indexOf('@') > 0 ? first.split('@') : [null, first];
  const pathname = rest.length > 0 ? `/${rest.join('/')}` : segments[0] === '' ? '' : null;
  return withPath({
    ...target,
    auth: reference.auth || user || auth,
    host: name,
    hostname: name,
    port: null,
    pathname,
  });
}

/** The fields of the result, but for `href`. */
module.exports = function resolve(base, reference) {
  const { hash, search, query } = reference;
  if (reference.href === '') return { ...base, hash };
  if (reference.slashes && !reference.protocol) {
    const target = { ...reference, protocol: base.protocol };
    return isSlashed(base.protocol) && target.hostname && !target.pathname
      ? { ...target, pathname: '/', path: '/' }
      : target;
  }
  if (reference.protocol && reference.protocol !== base.protocol) return resolveOtherScheme(base, reference);
  const keepsResource = !reference.host && !reference.pathname;
  const target = { ...base, hash, slashes: base.slashes || reference.slashes };
  if (!keepsResource || search !== null) Object.assign(target, { search, query });
  if (keepsResource && search !== null) return withPath(target);
  return (base.protocol && !isSlashed(base.protocol) ? resolveOpaque : resolveHierarchical)(base, reference, target);
};
