// The program that replaces this one keeps its process, and gets the arguments and environment given.
if (process.argv[2] === 'second') console.log(process.env.FIRST_PID === `${process.pid}`, Object.keys(process.env));
else {
  console.log('first');
  process.on('exit', () => console.log('unreached'));
  process.execve(process.execPath, ['runtime', __filename, 'second'], { FIRST_PID: `${process.pid}` });
}
