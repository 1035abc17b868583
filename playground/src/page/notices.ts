// What the page has to say about links, files and saved work. There is at most one notice on a topic.

import { button, byId, make } from "../dom.ts";

type Topic = "link" | "file" | "storage" | "unreadable" | "fork" | "kept" | "lesson";

interface Notice {
  text: string | (Node | string)[];
  isTrouble?: boolean;
  actions?: Record<string, () => void>;
}

export function withdraw(...topics: Topic[]): void {
  for (const topic of topics) document.getElementById(`notice-${topic}`)?.remove();
}

export function notify(topic: Topic, { text, isTrouble = false, actions = {} }: Notice): void {
  withdraw(topic);
  byId("notices").append(
    make(
      "div",
      { id: `notice-${topic}`, class: isTrouble ? "notice trouble" : "notice" },
      make("p", {}, ...[text].flat()),
      ...Object.entries(actions).map(([label, action]) => button(action, {}, label)),
      button(() => withdraw(topic), { class: "quiet dismiss", "aria-label": "Dismiss this notice" }, "×"),
    ),
  );
}
