// spawn: pipes, signals, time limits, aborts and failures to start.
const { spawn } = require('node:child_process');
const { text } = require('node:stream/consumers');

function watch(label, child) {
  const events = [];
  for (const name of ['spawn', 'error', 'exit', 'close']) {
    child.on(name, (...args) => events.push([name, ...args.map((arg) => `${arg?.code ?? arg}`)].join(' ')));
  }
  return new Promise((resolve) => child.on('close', () => resolve(console.log(`${label}: ${events.join(', ')}`))));
}

(async () => {
  const upper = spawn('tr', ['a-z', 'A-Z']);
  const reversed = spawn('rev', { stdio: [upper.stdout, 'pipe', 'inherit'] });
  upper.stdin.end('abc\n');
  console.log(await text(reversed.stdout));

  await watch('unread output', spawn('sh', ['-c', 'head -c 1000 /dev/zero; exit 4']));
  const killed = spawn('sleep', ['5']);
  console.log(killed.kill(0), killed.kill('SIGINT'), killed.killed);
  await watch('killed', killed);
  console.log(killed.kill(), killed.exitCode, killed.signalCode);
  await watch('timeout', spawn('sleep', ['5'], { timeout: 10 }));
  await watch('aborted', spawn('sleep', ['5'], { signal: AbortSignal.timeout(10), killSignal: 'SIGKILL' }));
  const missing = spawn('no-such-program', ['a']);
  missing.stdin.write('x');
  await watch(`missing, pid ${missing.pid}`, missing);

  const leader = spawn('sh', ['-c', 'cut -d " " -f 6 /proc/$$/stat'], { detached: true });
  console.log('leads its session', Number(await text(leader.stdout)) === leader.pid);
  // Signals above 31 are the C library's, and may be inherited as ignored.
  const masks = await text(spawn('grep', ['-E', '^Sig(Blk|Ign)', '/proc/self/status']).stdout);
  const standardSignals = masks.match(/[\da-f]{8}$/gm).map((mask) => Number.parseInt(mask, 16) & 0x7fffffff);
  console.log('blocked and ignored', standardSignals);
  const abandoned = spawn('sleep', ['5'], { stdio: 'ignore' });
  abandoned.unref();
  process.on('exit', () => console.log('still running', abandoned.kill()));
})();
