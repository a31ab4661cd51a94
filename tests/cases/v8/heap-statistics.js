const { getHeapSpaceStatistics, getHeapStatistics, startupSnapshot } = require('node:v8');

const before = getHeapStatistics();
const kept = Array.from({ length: 500_000 }, (_, index) => ({ index }));
const after = getHeapStatistics();
console.log(Object.keys(after), kept.length);
console.log(after.used_heap_size > before.used_heap_size, after.used_heap_size < after.heap_size_limit);
console.log(Object.keys(getHeapSpaceStatistics().find((space) => space.space_name === 'old_space')));
console.log(Boolean(startupSnapshot.isBuildingSnapshot()));
