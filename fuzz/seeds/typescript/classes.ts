export default abstract class K<in T> extends L<T> implements M, N {
  private static readonly x?: T = 1; declare y: T; [key: string]: T; protected accessor z!: T;
  abstract m(): T; public override async *[n]?<U>(this: T, a?: U): T {} get g(): T {} constructor(); constructor() {}
}
