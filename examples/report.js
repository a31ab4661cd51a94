const { execSync } = require('node:child_process');
function buildReport() {
  return execSync('sleep 0.3');
}
const heartbeat = setInterval(() => {}, 10);
setTimeout(() => {
  buildReport();
  setTimeout(clearInterval, 50, heartbeat);
}, 50);
