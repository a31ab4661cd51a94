let a: Map<string, '🙂'> = 1 as /* as */ number, e!: T, f = async <T,>(b?: T, ...c: T[]):
  b is T => b!.c?.<T>(h satisfies H) ? (x): T => x : new G<T>`a${b as const}`;
try { for (const i: T of j<T>) (k as T) = 1; } catch (error: unknown) { return l! }
