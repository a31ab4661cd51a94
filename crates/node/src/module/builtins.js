// The built-in modules that programs can name.

const PLAIN = `_http_common assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module
  net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises repl stream
  stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url util
  util/types v8 vm wasi worker_threads zlib`.split(/\s+/);
const PREFIX_ONLY = ['node:sea', 'node:sqlite', 'node:test', 'node:test/reporters'];

const names = new Map(PLAIN.map((name) => [name, name]));
for (const name of PLAIN) names.set(`node:${name}`, name);
for (const id of PREFIX_ONLY) names.set(id, id.slice(5));

const MISSING = /^(inspector|sea|sqlite|trace_events|wasi)/;

exports.builtinModules = [...PLAIN, ...PREFIX_ONLY];

/** `fs` for both `fs` and `node:fs`; undefined for what is no built-in. */
exports.builtinName = (id) => names.get(id);

exports.loadBuiltin = (name) => (MISSING.test(name) ? require('node/module/missing')[name] : require(`node/${name}`));
