// How many bits of colour a terminal is taken to have, going by the environment.

const NONE = 1;
const BASIC = 4;
const PALETTE = 8;
const TRUE_COLOR = 24;

const FORCED = { __proto__: null, '': BASIC, 1: BASIC, true: BASIC, 2: PALETTE, 3: TRUE_COLOR };
const TRUE_COLOR_SERVICES = ['CIRCLECI', 'GITEA_ACTIONS', 'GITHUB_ACTIONS'];
const PALETTE_SERVICES = ['APPVEYOR', 'BUILDKITE', 'DRONE', 'GITLAB_CI', 'TRAVIS'];
const TRUE_COLOR_TERMS = /truecolor|^(mosh|rxvt-unicode-24bit|terminator|xterm-kitty)$/;
const BASIC_TERM_NAMES = /^(cons25|console|cygwin|dtterm|eterm|gnome|hurd|jfbterm|konsole|kterm|mlterm|putty|st)$/;
const BASIC_TERM_FAMILIES = /ansi|color|direct|linux|^(con\d*x\d|rxvt|screen|vt100|vt220|xterm)/;

let hasWarned = false;

function warnOfIgnored(names) {
  if (hasWarned || names.length === 0) return;
  hasWarned = true;
  process.emitWarning(`The '${names.join("' and '")}' env is ignored due to the 'FORCE_COLOR' env being set.`);
}

/** Undefined outside a build service. */
function depthOfService(env) {
  if (env.TF_BUILD !== undefined && env.AGENT_NAME !== undefined) return BASIC;
  if (env.CI !== undefined) {
    if (TRUE_COLOR_SERVICES.some((name) => env[name] !== undefined)) return TRUE_COLOR;
    return PALETTE_SERVICES.some((name) => env[name] !== undefined) || env.CI_NAME === 'codeship' ? PALETTE : NONE;
  }
  if (env.TEAMCITY_VERSION === undefined) return undefined;
  const [major, minor] = env.TEAMCITY_VERSION.split('.').map(Number);
  return major > 9 || (major === 9 && minor > 0) ? BASIC : NONE;
}

function depthOfTerminal({ TERM = '', TERM_PROGRAM, TERM_PROGRAM_VERSION, COLORTERM }) {
  if (TERM_PROGRAM === 'iTerm.app') return Number.parseInt(TERM_PROGRAM_VERSION, 10) >= 3 ? TRUE_COLOR : PALETTE;
  if (TERM_PROGRAM === 'Apple_Terminal') return PALETTE;
  if (TERM_PROGRAM === 'HyperTerm' || TERM_PROGRAM === 'MacTerm') return TRUE_COLOR;
  const term = TERM.toLowerCase();
  if (COLORTERM === 'truecolor' || COLORTERM === '24bit' || TRUE_COLOR_TERMS.test(term)) return TRUE_COLOR;
  if (term.startsWith('xterm-256')) return PALETTE;
  return COLORTERM || BASIC_TERM_NAMES.test(term) || BASIC_TERM_FAMILIES.test(term) ? BASIC : NONE;
}

function getColorDepth(env = process.env) {
  const refusals = ['NODE_DISABLE_COLORS', 'NO_COLOR'].filter((name) => env[name]);
  if (env.FORCE_COLOR !== undefined) {
    if (env.FORCE_COLOR in FORCED) warnOfIgnored(refusals);
    return FORCED[env.FORCE_COLOR] ?? NONE;
  }
  if (refusals.length > 0 || env.TERM === 'dumb') return NONE;
  return env.TMUX ? TRUE_COLOR : (depthOfService(env) ?? depthOfTerminal(env));
}

module.exports = { getColorDepth };
