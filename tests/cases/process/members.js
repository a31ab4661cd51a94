// The members of `process`, and their argument checks.
function attempt(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, 'throws', error.name, error.code);
  }
}

process.env.NUMBER = 5;
console.log(process.env.NUMBER === '5', delete process.env.NUMBER, process.env.NUMBER, process.env.hasOwnProperty.name);
process.env.TZ = 'Asia/Tokyo';
console.log(new Date(0).getHours());
process.chdir('/');
console.log(process.cwd(), String(process), typeof Object.getOwnPropertyDescriptor(process, 'cwd').value);
console.log(
  typeof Object.getOwnPropertyDescriptor(globalThis, 'setInterval').value,
  Object.keys(globalThis).includes('fetch'),
);
console.log(
  Object.keys(process.memoryUsage()),
  process.memoryUsage.rss() > 0,
  Object.keys(process.cpuUsage(process.cpuUsage())),
);
console.log(process.hrtime(process.hrtime())[0], typeof process.hrtime.bigint(), process.uptime() > 0);
process.umask('027');
console.log(
  process.umask(),
  process.kill(process.pid, 0),
  process.getBuiltinModule('node:path').sep,
  process.getBuiltinModule('x'),
);

attempt('chdir', () => process.chdir('/no/such/folder'));
attempt('exitCode', () => Reflect.set(process, 'exitCode', 'three'));
attempt('kill', () => process.kill(process.pid, 'SIGNONE'));
attempt('listen', () => process.on('SIGKILL', () => {}));
attempt('nextTick', () => process.nextTick('text'));
attempt('hrtime', () => process.hrtime([1]));
attempt('env', () => Object.defineProperty(process.env, 'A', { get() {} }));

const timer = setTimeout(() => {}, 1000);
setImmediate(() => {});
console.log(process.getActiveResourcesInfo().filter((kind) => !/Wrap$/.test(kind)));
clearTimeout(timer);

process.removeAllListeners('warning');
process.on('warning', ({ name, message, code, detail }) => console.log(name, message, code, detail));
process.emitWarning('plain');
process.emitWarning('full', { type: 'Custom', code: 'W1', detail: 'more' });
