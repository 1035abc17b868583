// A story's page, in a frame that can run its script and reach nothing else.

import { make } from "../dom.ts";

// The story sizes its letters by its frame, and they are this small in any that stands beside the program.
const STORY_FONT_PIXELS = 15;

export class StoryFrame {
  /** The step that is shown, or that will be once the page has loaded. */
  step = 0;
  html: string | null = null;
  readonly #holder: HTMLElement;
  #frame: HTMLIFrameElement | null = null;
  #isLoaded = false;

  constructor(holder: HTMLElement) {
    this.#holder = holder;
    new ResizeObserver(() => {
      const zoom = parseFloat(getComputedStyle(holder).fontSize) / STORY_FONT_PIXELS;
      holder.style.setProperty("--zoom", String(zoom));
    }).observe(holder);
    addEventListener("message", ({ source, data }: MessageEvent<{ step?: unknown } | null>) => {
      if (!this.#frame || source !== this.#frame.contentWindow || typeof data?.step !== "number") return;
      if (this.#isLoaded) this.step = data.step;
      else this.#reveal(this.#frame);
    });
  }

  show(html: string): void {
    if (html === this.html) return;
    if (!this.#isLoaded) this.#frame?.remove();
    this.html = html;
    this.#isLoaded = false;
    // A new frame adds nothing to the browser's history, and the old one is seen until it is ready.
    this.#frame = make("iframe", {
      class: "loading",
      title: "The explanation, step by step",
      sandbox: "allow-scripts",
      srcdoc: html,
    });
    this.#holder.append(this.#frame);
  }

  clear(): void {
    this.#holder.replaceChildren();
    this.#frame = this.html = null;
    this.step = 0;
  }

  matchTheme(): void {
    this.#frame?.contentWindow?.postMessage({ theme: getComputedStyle(this.#holder).colorScheme }, "*");
  }

  #reveal(frame: HTMLIFrameElement): void {
    this.#isLoaded = true;
    this.matchTheme();
    frame.contentWindow?.postMessage({ step: this.step }, "*");
    frame.classList.remove("loading");
    while (frame.previousSibling) frame.previousSibling.remove();
  }
}
