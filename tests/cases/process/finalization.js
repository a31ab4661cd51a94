const { register, registerBeforeExit, unregister } = process.finalization;

const report = ({ name }, event) => console.log(name, event);
globalThis.kept = ['first', 'second', 'unregistered', 'withdrawn'].map((name) => ({ name }));
const [first, second, unregistered, withdrawn] = globalThis.kept;
register(first, report);
registerBeforeExit(second, report);
register(unregistered, report);
registerBeforeExit(unregistered, report);
unregister(unregistered);
register(withdrawn, report)();
try {
  register(1, report);
} catch (error) {
  console.log(error.code);
}
