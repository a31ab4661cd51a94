// What each new worker gets a copy of.

exports.environmentData = new Map();
