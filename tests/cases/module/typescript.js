// Types are stripped with lines and columns kept, and what needs generated code is refused.
const project = require('./fixtures/project')({
  'shapes.ts': `import type { Never } from './never.ts';
import { type Also, twice } from './twice.mts';
export interface Sized { size: number }
declare global { var x: Never }
namespace OnlyTypes { export type A = 1 }
abstract class Base<T> implements Sized {
  abstract name(): string;
  declare later: T;
  public static readonly zero?: number = 0;
  size!: number
  ['computed']?: string = 'c'
  [key: string]: unknown;
  protected describe<U>(this: Base<T>, extra?: U): string { return this.name() + (extra ?? ''); }
}
class Box extends Base<string> { override name() { return 'box'; } }
function pick(a: string): string;
function pick(a: unknown) { return a; }
const lazy = async <
  T,
>(value: T): Promise<
  T
> => value
const n = twice(2) as number
type Between = 1
(() => {})()
export default [new Box().describe<string>('!'), Object.keys(new Box()), pick('p')!, n satisfies number, await lazy(3)];`,
  'twice.mts': 'export const twice = (n: number): number => n * 2;',
  'place.cts':
    'type Größe = "🙂";\r\nconst at: Größe | string = /:\\d+:\\d+/.exec(new Error().stack!)![0]; module.exports = at;',
  'enum.ts': 'enum E { A }',
  'property.ts': 'class A { constructor(private a: number) {} }',
  'namespace.ts': 'namespace N { export const a = 1 }',
  'invalid.ts': 'let a: = 1',
  'node_modules/typed/index.ts': '',
});

(async () => {
  await project.attempt('shapes', async () => (await project.import('shapes.ts')).default);
  for (const name of [
    './place.cts',
    './enum.ts',
    './property.ts',
    './namespace.ts',
    './invalid.ts',
    'typed/index.ts',
  ]) {
    await project.attempt(name, () => project.require(name));
  }
})();
