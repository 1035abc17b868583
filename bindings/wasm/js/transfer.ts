// Terms on their way to and from `src/terms.rs`. Neither way recurses, and no value passes through Prolog text.

import type { Giver } from "./glue.js";
import { Compound, Dict, Float, Handle, PrologString, Rational, type Term, Variable } from "./terms.js";

/** A part that a value holds many times is copied each time, so a small value may stand for a huge term. */
const MOST_PARTS = 1 << 24;

interface Holder {
  push(part: Term): void;
}

/** Takes a dict's parts as they are sent: the tag, and then each key with its value. */
function filler(dict: Dict): Holder {
  let count = 0;
  let key: Term | undefined;
  return {
    push(part) {
      if (count === 0) Object.assign(dict, { tag: part });
      else if (count % 2 === 1) key = part;
      else dict.set(key as string | number | bigint, part);
      count++;
    },
  };
}

/** Puts together the terms that the module sends, from the outside in. */
export class Receiver {
  #terms: Term[] = [];
  /** The terms that are not full yet, innermost last, each with how many more it takes. */
  #open: { items: Holder; missing: number }[] = [];
  #containers: Term[] = [];
  /** The handles that some term holds, by their numbers, and the numbers by their values. */
  readonly #handles = new Map<number, Handle>();
  readonly #numbers = new Map<unknown, number>();
  #lastNumber = 0;

  /** The number under which a handle is kept until the module releases it. */
  keep(handle: Handle): number {
    const known = this.#numbers.get(handle.value);
    if (known !== undefined) return known;
    do this.#lastNumber = (this.#lastNumber + 1) % 2 ** 31;
    while (this.#handles.has(this.#lastNumber));
    this.#handles.set(this.#lastNumber, handle);
    this.#numbers.set(handle.value, this.#lastNumber);
    return this.#lastNumber;
  }

  release(number: number): void {
    this.#numbers.delete(this.#handles.get(number)?.value);
    this.#handles.delete(number);
  }

  releaseAll(): void {
    this.#numbers.clear();
    this.#handles.clear();
  }

  handle(number: number): void {
    this.#add(this.#handles.get(number)!);
  }

  /** The terms that were sent last. */
  take(): Term[] {
    const terms = this.#terms;
    this.begin(0);
    return terms;
  }

  begin(count: number): void {
    [this.#terms, this.#containers] = [[], []];
    this.#open = [{ items: this.#terms, missing: count }];
  }

  #add(term: Term): void {
    const innermost = this.#open[this.#open.length - 1]!;
    innermost.items.push(term);
    if (--innermost.missing === 0) this.#open.pop();
  }

  #enter(term: Term, items: Holder, missing: number): void {
    this.#add(term);
    this.#containers.push(term);
    if (missing > 0) this.#open.push({ items, missing });
  }

  atom(text: string): void {
    this.#add(text);
  }

  string(text: string): void {
    this.#add(new PrologString(text));
  }

  variable(name: string): void {
    this.#add(new Variable(name));
  }

  number(value: number): void {
    this.#add(value);
  }

  integer(digits: string): void {
    this.#add(BigInt(digits));
  }

  rational(numerator: string, denominator: string): void {
    this.#add(new Rational(BigInt(numerator), BigInt(denominator)));
  }

  list(length: number): void {
    const items: Term[] = [];
    if (length === 0) this.#add(items);
    else this.#enter(items, items, length);
  }

  compound(name: string, arity: number): void {
    const args: Term[] = [];
    this.#enter(new Compound(name, args), args, arity);
  }

  dict(size: number): void {
    const dict = new Dict<Term>(new Variable(), []);
    this.#enter(dict, filler(dict), 1 + 2 * size);
  }

  again(number: number): void {
    this.#add(this.#containers[number]!);
  }
}

/** `text`, if it is a string that UTF-8 can hold. */
export function checkedText(text: unknown, what: string): string {
  if (typeof text !== "string") throw new TypeError(`${what} must be a string, not ${described(text)}`);
  if (/\p{Surrogate}/u.test(text)) throw new TypeError(`${what} holds half of a surrogate pair, which is no character`);
  return text;
}

export function described(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return typeof value === "object" ? `an object of the class ${value.constructor?.name ?? "Object"}` : `a ${typeof value}`;
}

/** It may come from another realm, which has an `Object.prototype` of its own. */
function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function partsOf(value: unknown): readonly unknown[] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value)) return value as unknown[];
  if (value instanceof Compound) {
    if (!Array.isArray(value.args)) throw new TypeError("a Compound's args must be an array");
    return value.args as unknown[];
  }
  if (value instanceof Rational) return [value.numerator, value.denominator];
  if (value instanceof Dict) return [value.tag, ...[...(value as Dict)].flat()];
  return isPlain(value) ? [new Variable(), ...Object.entries(value as Record<string, unknown>).flat()] : undefined;
}

/** Refuses a value that holds itself, or is too large, in time that goes by its distinct parts. */
function checkShape(root: unknown): void {
  const sizes = new Map<unknown, number | null>();
  const path = [{ value: undefined as unknown, parts: [root] as readonly unknown[], next: 0, size: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    if (top.size + top.parts.length - top.next > MOST_PARTS) throw new RangeError(`a value may have at most ${MOST_PARTS} parts`);
    if (top.next === top.parts.length) {
      sizes.set(path.pop()!.value, top.size);
      if (path.length > 0) path.at(-1)!.size += top.size;
      continue;
    }
    const value = top.parts[top.next++];
    const parts = partsOf(value);
    const size = parts ? sizes.get(value) : 1;
    if (size === null) throw new TypeError("a value that holds itself cannot be given to Prolog");
    if (size !== undefined) {
      top.size += size;
    } else {
      sizes.set(value, null);
      path.push({ value, parts: parts!, next: 0, size: 1 });
    }
  }
}

function giveLeaf(giver: Giver, value: unknown): void {
  if (typeof value === "string") giver.give_atom(checkedText(value, "an atom"));
  else if (typeof value === "number") giver.give_number(value, Number.isSafeInteger(value));
  else if (typeof value === "bigint") giver.give_integer(value.toString());
  else if (typeof value === "boolean") giver.give_atom(String(value));
  else if (value instanceof Float) giver.give_number(Number(value.value), false);
  else if (value instanceof PrologString) giver.give_string(checkedText(value.text, "a PrologString's text"));
  else if (value instanceof Variable) giver.give_variable(checkedText(value.name, "a Variable's name"));
  else throw new TypeError(`${described(value)} has no Prolog term; use a string, a number, an array, a plain object, a Compound or a Handle`);
}

/** Makes the term of `value` from its `count` parts, which have been given. */
function giveWhole(giver: Giver, value: unknown, count: number): void {
  if (Array.isArray(value)) return giver.give_list(count);
  if (value instanceof Compound) return giver.give_compound(checkedText(value.name, "a Compound's name"), count);
  const fault = value instanceof Rational ? giver.give_rational() : giver.give_dict((count - 1) / 2);
  if (fault !== undefined) throw new TypeError(`${described(value)} has no Prolog term: ${fault}`);
}

/** Leaves a term in the module for each of `values`, and nothing else. */
export function give(giver: Giver, receiver: Receiver, values: readonly unknown[]): void {
  giver.forget_given();
  if (values.some(partsOf)) checkShape(values);
  const path = [{ value: values as unknown, parts: values, next: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    if (top.next < top.parts.length) {
      const value = top.parts[top.next++];
      const parts = partsOf(value);
      if (parts) path.push({ value, parts, next: 0 });
      else if (value instanceof Handle) giver.give_handle(receiver.keep(value));
      else giveLeaf(giver, value);
      continue;
    }
    path.pop();
    if (path.length > 0) giveWhole(giver, top.value, top.next);
  }
}
