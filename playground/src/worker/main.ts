// A worker's entry. The same script serves the prompt, the checks and the explanations.

import type { Jobs, Reply, Request } from "../engine/protocol.ts";
import { messageOf } from "../words.ts";
import { jobsOn } from "./jobs.ts";
import { Outbox } from "./outbox.ts";
import { Prompt } from "./prompt.ts";

const reply = (message: Reply): void => postMessage(message);
const outbox = new Outbox((reports) => reply({ kind: "reports", reports }));
let prompt: Prompt;
let jobs: Jobs;

async function obey(request: Request): Promise<void> {
  switch (request.kind) {
    case "start":
      prompt = new Prompt(request.wasm, outbox);
      jobs = jobsOn(request.wasm);
      return;
    case "job":
      return reply({ kind: "result", result: await jobs[request.name](request.task as never) });
    case "run":
      return prompt.run(request.query, request.source);
    case "wish":
      return prompt.grant(request.wish);
    case "input":
      return prompt.input(request.text);
    case "interrupt":
      return prompt.interrupt();
    case "drawn":
      return outbox.acknowledge();
  }
}

onmessage = (event: MessageEvent<Request>) => {
  obey(event.data).catch((error: unknown) => reply({ kind: "crashed", reason: messageOf(error) }));
};
