// Stand-ins for what Node has and gyre lacks. Each fails with an error that names it.
//
// A member that packages test for, and do without, gets none: finding it would lead them to call it.

const errorFor = (feature) => require('runtime/errors').notImplemented(feature);

/** It stands for a class as well as for a function. */
function missing(feature) {
  return function refuse() {
    throw errorFor(feature);
  };
}

/** For a function that returns a promise. */
const missingAsync = (feature) => () => Promise.reject(errorFor(feature));

/** Gives `holder` a stand-in for each word of `names`, and returns it. */
function defineMissing(holder, owner, names) {
  for (const name of names.split(/\s+/)) holder[name] = missing(`${owner}.${name}`);
  return holder;
}

module.exports = { defineMissing, missing, missingAsync };
