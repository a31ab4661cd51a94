// Closes the descriptor of a FileHandle or Dir that was collected while still open.

const binding = native('fs');

const registry = new FinalizationRegistry((fd) => {
  process.emitWarning(`Closing file descriptor ${fd} on garbage collection`);
  // Nobody is left to hear of a failure.
  binding.close(() => {}, fd);
});

module.exports = {
  closeIfAbandoned: (owner, fd) => registry.register(owner, fd, owner),
  release: (owner) => registry.unregister(owner),
};
