// What the documents of the page's origin share: storage and cookies. It lasts for one run.

const { timeOrigin, now } = native('clock');

/** By name, `{ value, expires }`. */
const cookies = new Map();

/** `keys` lists those of `items` for `key(index)`, or is null until that asks. */
const createArea = () => ({ items: new Map(), size: 0, keys: null });

exports.areas = { localStorage: createArea(), sessionStorage: createArea() };

exports.readCookies = () => {
  const fresh = Array.from(cookies).filter(([, { expires }]) => expires > timeOrigin() + now());
  return fresh.map(([name, { value }]) => (name === '' ? value : `${name}=${value}`)).join('; ');
};

exports.writeCookie = (text) => {
  const [, name = '', value] = /^(?:([^;=]*)=)?([^;]*)/.exec(text);
  const option = (key) => new RegExp(`;\\s*${key}\\s*=([^;]*)`, 'i').exec(text)?.[1];
  const deadlines = [
    timeOrigin() + now() + option('max-age') * 1000,
    Date.parse(option('expires')),
    Number.POSITIVE_INFINITY,
  ];
  if (/;\s*httponly/i.test(text)) return;
  cookies.delete(name.trim());
  cookies.set(name.trim(), { value: value.trim(), expires: deadlines.find((deadline) => !Number.isNaN(deadline)) });
};
