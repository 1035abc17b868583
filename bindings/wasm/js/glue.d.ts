// What `src/*.rs` offers and asks for. The build writes glue.js from wasm-bindgen's output.

/** Each method that returns a string returns JSON: a `Failure`, or else what the call came to. */
export interface Prolog {
  stopper(): { trigger(): void };
  load(name: string, text: string): string;
  define(name: string, arity: number, number: number): string;
  explain(goal: string): string;
  explain_queens(size: number, all: boolean): string;
  consult(name: string, text: string): void;
  check(name: string, text: string): void;
  ask(text: string): string;
  query(text: string, inferences?: number, seconds?: number, bytes?: number): string;
  bind(name: string): string;
  assume(): string;
  assert(): string;
  retract(): string;
  hints(): string;
  step(milliseconds: number): string;
  values(): string;
  why(): void;
  input(text: string | null): void;
  stop(): void;
}

export interface Giver {
  forget_given(): void;
  give_atom(text: string): void;
  give_string(text: string): void;
  give_variable(name: string): void;
  give_number(value: number, isInteger: boolean): void;
  give_integer(digits: string): void;
  /** These two take their parts from the terms given last, and return the reason if those are unfit. */
  give_rational(): string | undefined;
  give_dict(size: number): string | undefined;
  give_handle(number: number): void;
  give_list(length: number): void;
  give_compound(name: string, arity: number): void;
}

export interface Exports extends Giver {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Prolog: new (isIso: boolean, takesInput: boolean, inferences: number | undefined, seconds: number | undefined, bytes: number) => Prolog;
}

/** Makes the glue for one more instance. The module calls the methods of the three objects. */
export default function glue(outside: object, receiver: object, predicates: object): Exports;
