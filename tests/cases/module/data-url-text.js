async function main() {
  const sources = [
    ',export default 7%5',
    ',export default "100% %C3%A9"',
    `;base64,${btoa('export default 123')}#abcd`,
  ];
  for (const source of sources) console.log((await import(`data:text/javascript${source}`)).default);
}
main();
