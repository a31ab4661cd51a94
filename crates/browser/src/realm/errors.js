// Uncaught errors: https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors

const { fire } = require('browser/events/target');
const { guard, settings } = require('browser/loop');
const realm = require('browser/realm');

const { framesOf, stackOfError } = native('errors');
const { classOf } = native('introspect');
const { noteUncaughtError, print } = native('page');

let isReporting = false;

function describe(value) {
  try {
    return String(value);
  } catch {
    return '[a value that has no text]';
  }
}

/** The page's own frames, innermost first, each `[function, file, line, column]`. */
function pageFrames(error, throwSite) {
  const isError = classOf(Object(error)) === 'Error';
  const frames = framesOf(isError ? stackOfError(error) : throwSite).filter(([, file]) => !file.startsWith('node:'));
  // The position of a syntax error is in no frame.
  const isSyntax = isError && error instanceof SyntaxError && /^(?!node:)\w+:/.test(error.fileName);
  const isNew = isSyntax && (frames[0]?.[1] !== error.fileName || frames[0][2] !== error.lineNumber);
  return isNew ? [[null, error.fileName, error.lineNumber, error.columnNumber], ...frames] : frames;
}

/** The URL of one of the page's files, as the path that its user knows. */
function pathOf(url) {
  if (!url.startsWith(`${settings.origin}/`)) return url;
  const path = url.slice(settings.origin.length + 1).replace(/[?#].*/s, '');
  const decoded = path.includes('%')
    ? new (require('runtime/url').URLSearchParams)(`p=${path.replace(/[+&]/g, escape)}`).get('p')
    : path;
  return settings.folder ? `${settings.folder}/${decoded}` : decoded;
}

/** What a browser would show in red in its console. */
function printProblem(message) {
  print(true, `${message}\n`);
}

function printUncaught(message, frames) {
  noteUncaughtError();
  const places = frames
    .slice(0, Error.stackTraceLimit)
    .map(([, file, line, column]) => `${pathOf(file)}:${line}:${column}`);
  printProblem([message, ...places].join('\n    at '));
}

/** Returns whether a listener cancelled the event. */
function announce(details) {
  if (isReporting) return false;
  isReporting = true;
  try {
    return !fire(realm.global, 'error', { ...details, cancelable: true }, 'ErrorEvent');
  } finally {
    isReporting = false;
  }
}

function report(message, frames, error) {
  const [, filename = '', lineno = 0, colno = 0] = frames[0] ?? [];
  if (announce({ message, filename, lineno, colno, error })) return;
  if (realm.passErrorOn === undefined) printUncaught(message, frames);
  else realm.passErrorOn(message, frames);
}

function reportException(error, throwSite = undefined) {
  report(`Uncaught ${describe(error)}`, pageFrames(error, throwSite), error);
}

function reportRejection(type, promise, reason) {
  const isUnhandled = type === 'unhandledrejection';
  if (fire(realm.global, type, { promise, reason, cancelable: isUnhandled }, 'PromiseRejectionEvent') && isUnhandled) {
    printUncaught(`Uncaught (in promise) ${describe(reason)}`, pageFrames(reason, undefined));
  }
}

function reportError(error) {
  require('browser/realm/idl').requireArguments(arguments.length, 1);
  guard(() => {
    throw error;
  }, realm);
}

module.exports = { pathOf, printProblem, report, reportError, reportException, reportRejection };
