const { inspect } = require('node:util');

const show = (value, options) => console.log(inspect(value, options));
class Box {
  constructor(value) {
    this.value = value;
  }
  [inspect.custom](depth, options, inner) {
    return `${options.stylize('Box', 'special')}<${depth} ${options.flavor} ${inner(this.value, options)}\n>`;
  }
}

show({ box: new Box([1]) }, { flavor: 'mint' });
show(new Box(1), { customInspect: false });
show(new Box(1), { depth: null });
show(Box.prototype);
show({ [inspect.custom]: () => ({ replaced: true }) });
show({ a: 1, b: 'x' }, { stylize: (text, role) => `<${role}>${text}` });

const trap = new Proxy({}, { get: () => () => console.log('a trap ran') });
show([new Proxy({ a: 1 }, trap), new Proxy(new Proxy([1], {}), {}), new Proxy(new Box(1), {})]);
show(new Proxy([1], { has() {} }), { showProxy: true });
const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
show(proxy);

inspect.defaultOptions = { depth: 0 };
console.log({ a: { b: 1 } });
inspect.styles.number = 'blue';
console.log(JSON.stringify(inspect([1, /^(?<n>a|\d){1,2}[^x-z\p{L}\x41]\u{61}\.$/giu], { colors: true, depth: 1 })));
