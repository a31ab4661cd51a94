// Prints the notices of everything that is linked into gyre, for the release archive. Run it from the checkout's root.
//
// It searches each crate's folder, since the C and C++ libraries inside some have licences that no manifest names.

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const IS_NOTICE = /^(licen[cs]e|copying|copyright|notice|unlicense)([-._].*)?$/i;
/** The engine's build tools, and the like. */
const IS_NOT_LINKED = /(^|\/)(python|build|tools|devtools|tests?)\/|\.(rs|py|c|h)$/;

const output = (program, words) => execFileSync(program, words.split(' '), { encoding: 'utf8', maxBuffer: 1 << 28 });

const host = output('rustc', '--print host-tuple').trim();
const tree = output('cargo', 'tree --locked --package gyre --edges normal,no-proc-macro --prefix none');
const linked = new Set(tree.match(/^\S+ v\S+/gm));
const { packages } = JSON.parse(output('cargo', `metadata --locked --format-version 1 --filter-platform ${host}`));
const crates = packages.filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`));

/** Each distinct text, with the files that have it. */
const texts = new Map();

function addNotices({ name, version, manifest_path }) {
  const folder = path.dirname(manifest_path);
  for (const file of fs.readdirSync(folder, { recursive: true }).sort()) {
    const whole = path.join(folder, file);
    if (!IS_NOTICE.test(path.basename(file)) || IS_NOT_LINKED.test(file) || !fs.statSync(whole).isFile()) continue;
    const text = fs.readFileSync(whole, 'utf8').replaceAll('\r\n', '\n').trimEnd();
    texts.set(text, [...(texts.get(text) ?? []), `${name} ${version}: ${file}`]);
  }
}

console.log(`Third-party software in gyre

The JavaScript engine is Mozilla's SpiderMonkey, under the Mozilla Public License 2.0. It contains ICU, copyright
Unicode, Inc. and others, under the Unicode License v3. Both texts are below. Rust's standard library is copyright The
Rust Project Contributors, under MIT OR Apache-2.0. GCC's runtime libraries are under GPL-3.0 WITH GCC-exception-3.1.

The crates are used unchanged. The source of each, the engine's included, is published on crates.io under the name and
version in this list. Where a crate ships no licence file, the standard text of the licence that it names applies.
`);
for (const crate of crates) {
  const { name, version, license, authors, repository } = crate;
  console.log([`${name} ${version}`, license, authors.join(', '), repository].filter(Boolean).join(' | '));
  addNotices(crate);
}
for (const [text, files] of texts) console.log(`\n${'='.repeat(80)}\n${files.join('\n')}\n${'-'.repeat(80)}\n${text}`);
