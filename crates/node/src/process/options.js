// The command line, as parsed by Rust. Options go by their long names.

const launch = native('bootstrap').describeLaunch();

exports.launch = launch;
exports.hasOption = (name) => launch.options.some((option) => option[0] === name);
exports.optionValues = (name) => launch.options.filter((option) => option[0] === name).map((option) => option[1]);
