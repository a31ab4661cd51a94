// Whether the user has interacted with the page: https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation

exports.hasBeenActive = false;
/** The clock's reading at the last click or key. */
exports.lastActiveAt = Number.NEGATIVE_INFINITY;
