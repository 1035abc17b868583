import { type Answer, Compound, Dict, Engine, PrologError, Rational, type Term, Variable } from "ferz";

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
  const priced = await engine.once("Y = X", { X: { price: new Rational(1, 3n), stock: new Dict("shelf", [[1, { sold: true }]]) } });
  if (priced?.Y instanceof Dict) found.push(priced.Y.tag, ...priced.Y.values());
  // @ts-expect-error A date has no term.
  await engine.once("Y = X", { X: new Date() });
  // @ts-expect-error There may be no answer.
  const answer: Answer = await engine.once("fail");
  return [...found, ...answer.constraints];
}
