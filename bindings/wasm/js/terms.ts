// The terms that JavaScript has no value of its own for.

/** A term, as an answer holds it. Atoms are strings, lists are arrays, and integers beyond 2^53 are `bigint`. */
export type Term = string | number | bigint | Term[] | Compound | Variable | PrologString;

/** What may be given as a term. `true` and `false` become those atoms, and a whole number an integer. */
export type Value = string | number | bigint | boolean | readonly Value[] | Compound<Value> | Variable | PrologString | Float;

/** `name(...args)`. A list that does not end in `[]` is a chain of `'[|]'(Head, Tail)`. */
export class Compound<Argument extends Value = Term> {
  constructor(
    readonly name: string,
    readonly args: readonly Argument[],
  ) {}
}

/** An unbound variable. Within one value, equal names are the same variable, but each `_` is a new one. */
export class Variable {
  constructor(readonly name: string = "_") {}

  toString(): string {
    return this.name;
  }
}

/** A Prolog string, `"text"`, as opposed to an atom. */
export class PrologString {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** A number that is to be a float even if it is whole. Floats come back as plain numbers. */
export class Float {
  constructor(readonly value: number) {}

  valueOf(): number {
    return this.value;
  }
}
