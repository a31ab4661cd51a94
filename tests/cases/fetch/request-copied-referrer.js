// A copy of a request keeps its referrer and its policy only if it is given no option.
const original = new Request('http://a.test/', { referrer: 'http://a.test/from', referrerPolicy: 'origin' });
const show = (label, { referrer, referrerPolicy }) => console.log(label, [referrer, referrerPolicy]);

show('clone', original.clone());
for (const init of [
  undefined,
  null,
  {},
  { unknown: 1 },
  { method: undefined },
  { method: 'GET' },
  { headers: {} },
  { body: null },
  { signal: null },
  { window: null },
  { priority: 'low' },
  { duplex: 'half' },
  { keepalive: false },
  { referrer: '' },
  { referrerPolicy: 'unsafe-url' },
]) {
  show(init, new Request(original, init));
}
show('inherited', new Request(original, Object.create({ cache: 'reload' })));
show('original', original);
