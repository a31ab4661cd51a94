// What the process is. Programs detect features by the versions and flags here, so these are the values of the
// Node release whose behaviour gyre follows, and `process.versions.gyre` tells the two apart.

const natives = native('process');

const [gyre, arch] = natives.buildFacts();
const node = '26.10.0';
const modules = '147';
const argv0 = natives.argv0();
let title = argv0;

module.exports = {
  arch,
  argv0,
  pid: natives.pid(),
  debugPort: 9229,
  version: `v${node}`,
  versions: { node, gyre, modules, openssl: '3.6.5', uv: '1.52.1', v8: '14.6.202.34-node.34' },
  release: { name: 'node' },
  config: {
    target_defaults: { default_configuration: 'Release' },
    variables: {
      host_arch: arch,
      target_arch: arch,
      asan: 0,
      node_module_version: Number(modules),
      node_use_openssl: true,
      v8_enable_i18n_support: 1,
    },
  },
  features: {
    inspector: false,
    debug: false,
    uv: true,
    ipv6: true,
    tls_alpn: true,
    tls_sni: true,
    tls_ocsp: false,
    tls: true,
    cached_builtins: true,
    require_module: true,
    typescript: 'strip',
  },
  allowedNodeEnvironmentFlags: new (class extends Set {
    has(flag) {
      return typeof flag === 'string' && super.has(flag.replace(/^-*/, '--').replaceAll('_', '-').split('=')[0]);
    }
  })(native('bootstrap').environmentOptions()),

  get ppid() {
    return natives.parentPid();
  },

  get title() {
    return title;
  },

  set title(text) {
    title = `${text}`;
    natives.setName(title);
  },
};
