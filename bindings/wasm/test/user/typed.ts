import { type Answer, Compound, Engine, PrologError, type Term, Variable } from "ferz";

export async function use(signal: AbortSignal): Promise<Term[]> {
  const engine = await Engine.create({ limits: { time: 1 }, output: text => console.log(text) });
  engine.define("shout", 2, (text: string) => [text, text.toUpperCase()]);
  engine.define("bit", 1, function* () { yield* [[0], [1]]; });
  const found: Term[] = engine.consult("a.pl", "a.").map(diagnostic => diagnostic.message);
  try {
    for await (const answer of engine.query("X = Y", { X: [1n, true, new Compound("f", [new Variable()])] }, { signal })) found.push(answer.Y);
  } catch (error) {
    if (error instanceof PrologError && error.term instanceof Compound) found.push(...error.term.args);
  }
  // @ts-expect-error There may be no answer.
  const answer: Answer = await engine.once("fail");
  return [...found, ...answer.constraints];
}
