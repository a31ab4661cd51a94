// Loads Express and all that it requires.
console.log(typeof require('express')().listen);
