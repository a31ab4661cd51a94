// `Reflect.apply` for hot paths. Where the function varies, the engine's `apply` takes 70 ns and `call` 10 (events-emit).

module.exports = function callWith(callback, receiver, args) {
  switch (args.length) {
    case 0:
      return callback.call(receiver);
    case 1:
      return callback.call(receiver, args[0]);
    case 2:
      return callback.call(receiver, args[0], args[1]);
    case 3:
      return callback.call(receiver, args[0], args[1], args[2]);
    default:
      return Reflect.apply(callback, receiver, args);
  }
};
