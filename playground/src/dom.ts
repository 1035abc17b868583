// Finding and making elements. Strings only ever become text nodes, so a program's text stays text.

type Child = Node | string;
type Attributes = Record<string, string | number>;

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Found;
}

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const make = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) => fill(document.createElement(tag), attributes, children);

export const makeSvg = (
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElement => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(onClick: () => void, attributes: Attributes, ...children: Child[]): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.onclick = () => onClick();
  return element;
}

/** Prose in which `backticks` mark code. */
export const prose = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** A button that was really disabled would lose the keyboard's focus. */
export const enable = (element: HTMLElement, isEnabled: boolean): void =>
  element.setAttribute("aria-disabled", String(!isEnabled));

export const press = (element: HTMLElement, isPressed: boolean): void =>
  element.setAttribute("aria-pressed", String(isPressed));

/** Focus on a text field would bring up a keyboard that covers half the screen. */
export const isTouchScreen = (): boolean => matchMedia("(pointer: coarse)").matches;
