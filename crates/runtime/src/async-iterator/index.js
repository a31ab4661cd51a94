// %AsyncIteratorPrototype%, which the language gives no name.

exports.AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));
