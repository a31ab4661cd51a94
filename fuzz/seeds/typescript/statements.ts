import { type A, B } from 'x'; import type C = require('c'); export type { D } from 'd'; export { type A, B as E };
type Größe<T> = { a: T }
interface I { m(): void }
declare const d: number; declare module 'm' {} namespace N.O { export type P = 1 }
if (a) type Q = 1; else function f(a): asserts a; function f({ a }?: T) {} enum R { S }
