// Work that the user's own engine must not feel. Each job has a fresh session, with no input and no output.

import { type Diagnostic, type Limits, PrologError, Session } from "ferz";
import type { Jobs } from "../engine/protocol.ts";

const CHECK_LIMITS: Limits = { memory: 64 << 20, time: 5 };
const EXPLAIN_LIMITS: Limits = { memory: 256 << 20, time: 15 };
const MOST_DIAGNOSTICS = 200;

const ignore = (): void => {};

/** Runs the session's work to its end. */
async function diagnosticsOf(session: Session): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (let progress = await session.next(); progress.kind !== "done"; progress = await session.next()) {
    if (progress.kind === "input") session.input(null);
    if (diagnostics.length >= MOST_DIAGNOSTICS) continue;
    if (progress.kind === "message") diagnostics.push(progress.diagnostic);
    if (progress.kind === "error") diagnostics.push(...progress.error.diagnostics);
  }
  return diagnostics;
}

export function jobsOn(wasm: WebAssembly.Module): Jobs {
  async function inSession<Result>(
    limits: Limits,
    work: (session: Session) => Promise<Result>,
    output: (text: string) => void = ignore,
  ): Promise<Result> {
    const session = await Session.create({ wasm, limits, output, errorOutput: ignore });
    try {
      return await work(session);
    } finally {
      session.free();
    }
  }

  return {
    check: ({ name, text }) =>
      inSession(CHECK_LIMITS, (session) => {
        session.check(name, text);
        return diagnosticsOf(session);
      }),

    explain: ({ source, subject }) =>
      inSession(EXPLAIN_LIMITS, async (session) => {
        session.consult(source.name, source.text);
        // The story of a program that has lost a clause would mislead.
        const fault = (await diagnosticsOf(session)).find(({ message }) => message.startsWith("syntax error"));
        if (fault) return { obstacle: `line ${fault.line}: ${fault.message}` };
        try {
          const story =
            subject.view === "tree"
              ? session.explain(subject.goal)
              : session.explainQueens(subject.size, { all: subject.all });
          return { html: story.html };
        } catch (error) {
          if (error instanceof PrologError) return { obstacle: error.message };
          throw error;
        }
      }),

    async help() {
      let lines = "";
      const listAll = (session: Session) => {
        session.ask("apropos('').");
        return diagnosticsOf(session);
      };
      await inSession(CHECK_LIMITS, listAll, (text) => (lines += text));
      return lines;
    },
  };
}
