// How a class says that its instances can be cloned or transferred. See clone.js and transfers.js.

exports.recipe = Symbol('recipe');
exports.transfer = Symbol('transfer');
