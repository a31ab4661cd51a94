// The async context: an opaque object, or undefined, that follows callbacks and promises.

const natives = native('context');

// Until a program sets one, ticks and timers need not ask Rust.
let hasHadContext = false;

exports.getContext = () => (hasHadContext ? natives.getContext() : undefined);

exports.setContext = (context) => {
  if (context !== undefined) hasHadContext = true;
  if (hasHadContext) natives.setContext(context);
};
