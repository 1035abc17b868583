// The terms that JavaScript has no value of its own for.

/** A term, as an answer holds it. Atoms are strings, lists are arrays, and integers beyond 2^53 are `bigint`. */
export type Term = string | number | bigint | Term[] | Compound | Variable | PrologString | Rational | Dict | Handle;

/**
 * What may be given as a term. `true` and `false` become those atoms, a whole number an integer, and a plain object a
 * dict whose keys are atoms and whose tag is unbound.
 */
export type Value =
  | Term
  | boolean
  | Float
  | readonly Value[]
  | Compound<Value>
  | Dict<Value>
  | { readonly [key: string]: Value };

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

/** An exact fraction. In an answer it is in lowest terms, and its denominator is above 1. */
export class Rational {
  readonly numerator: bigint;
  readonly denominator: bigint;

  constructor(numerator: bigint | number, denominator: bigint | number) {
    this.numerator = BigInt(numerator);
    this.denominator = BigInt(denominator);
    if (this.denominator === 0n) throw new RangeError("a Rational's denominator cannot be zero");
  }

  toString(): string {
    const sign = this.denominator < 0n ? -1n : 1n;
    return `${sign * this.numerator}r${sign * this.denominator}`;
  }
}

/** `tag{key: value, ...}`, as a map whose keys are atoms and small integers. */
export class Dict<Item extends Value = Term> extends Map<string | number | bigint, Item> {
  constructor(
    readonly tag: Term,
    entries: Iterable<readonly [string | number | bigint, Item]>,
  ) {
    // Called as a Map is, this would take the entries for the tag.
    if (entries === undefined) throw new TypeError("a Dict takes a tag, and then its entries");
    super(entries);
  }
}

/** A number that is to be a float even if it is whole. Floats come back as plain numbers. */
export class Float {
  constructor(readonly value: number) {}

  valueOf(): number {
    return this.value;
  }
}

/** Any value, which a program can pass and compare, and neither make nor look into. It comes back as itself. */
export class Handle<Held = unknown> {
  constructor(readonly value: Held) {}
}
