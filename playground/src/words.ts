// The handling of text that the page and the workers share.

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The nearest place to cut `text` at, from `at` on, that is not inside a character. */
export const boundary = (text: string, at: number): number => (/[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at + 1 : at);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
