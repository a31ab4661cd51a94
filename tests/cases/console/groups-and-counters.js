console.log('text', 1, -0, true, null, undefined, 2n);
console.log();
console.group('outer', { a: 1 });
console.info('two\nlines');
console.groupCollapsed();
console.debug({ long: 'x'.repeat(70), enough: true });
console.groupEnd();
console.groupEnd();
console.groupEnd();

const { count, countReset } = console;
count();
count();
count(1);
countReset();
count();
console.dir({ a: { b: 1 }, [Symbol.for('nodejs.util.inspect.custom')]: () => 'custom' }, { depth: 0 });

process.removeAllListeners('warning').on('warning', ({ message }) => console.log(message));
countReset('never');
console.timeEnd('never');
console.time('twice');
console.time('twice');
