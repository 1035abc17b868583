// Going through numbered steps: the buttons, the slider and its marks, the keys, and the step in the address.
// A page with no address, in a frame's srcdoc, exchanges messages with its parent instead.

import { byId, clamp, make } from "./elements.js";

const PLAY_MILLISECONDS = 1200;
// Browsers refuse to change the address much more often than this.
const ADDRESS_MILLISECONDS = 350;
// Marks that are closer than this part of the slider are drawn as one.
const MARK_GAP = 1 / 150;

/** @typedef {{step: number, label: string, isWrong?: boolean}} Mark */

/** @param {Mark[]} marks */
function drawMarks(marks, last, goTo) {
  let previous = null;
  for (const mark of marks) {
    if (previous && previous.isWrong === mark.isWrong && mark.step - previous.step < last * MARK_GAP) continue;
    previous = mark;
    make(byId("marks"), "button", {
      class: mark.isWrong ? "wrong" : "", style: `left: ${100 * mark.step / last}%`,
      title: mark.label, "aria-label": mark.label, tabindex: -1,
    }).onclick = () => goTo(mark.step);
  }
}

/** @returns {(step: number) => void} puts a step in the address, at once or very soon */
function addressWriter() {
  let isResting = false, waiting = null;
  return function write(step) {
    waiting = isResting ? step : null;
    if (isResting || location.hash === `#${step}`) return;
    history.replaceState(null, "", `#${step}`);
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (waiting !== null) write(waiting);
    }, ADDRESS_MILLISECONDS);
  };
}

/** @param {number} step */
const tellParent = step => window.parent.postMessage({ step }, "*");

/** The parent may send `{step}`, and `{theme}`, which is a value of the property color-scheme. */
function listenToParent(goTo) {
  window.onmessage = ({ source, data }) => {
    if (source !== window.parent) return;
    if (typeof data?.theme === "string") document.documentElement.style.colorScheme = data.theme;
    if (Number.isInteger(data?.step)) goTo(data.step);
  };
}

/**
 * @param {object} story
 * @param {string} story.title
 * @param {number} story.last the steps count from 0 to this
 * @param {Mark[]} story.marks in order
 * @param {string} story.markName
 * @param {(step: number) => {headline: (Node | string)[], reason: (Node | string)[]}} story.show draws a step, and gives its words
 * @returns {(step: number) => void} goes to a step
 */
export function startPlayer({ title, last, marks, markName, show }) {
  const isFramed = location.protocol === "about:", publish = isFramed ? tellParent : addressWriter();
  let current = 0, timer = null;

  function turnTo(step) {
    current = clamp(step, 0, last);
    const { headline, reason } = show(current);
    byId("headline").replaceChildren(...headline);
    byId("reason").replaceChildren(...reason);
    byId("slider").value = current;
    byId("count").textContent = `${current} of ${last}`;
    // A button that was really disabled would lose the keyboard's focus.
    byId("back").ariaDisabled = current === 0;
    byId("step").ariaDisabled = current === last;
    publish(current);
    if (current === last) play(false);
  }
  function play(isOn) {
    clearInterval(timer);
    timer = isOn ? setInterval(() => turnTo(current + 1), PLAY_MILLISECONDS) : null;
    byId("play").textContent = isOn ? "Pause" : "Play";
  }
  function goTo(step) {
    play(false);
    turnTo(step);
  }
  function togglePlay() {
    play(timer === null);
    if (timer !== null) turnTo((current + 1) % (last + 1));
  }
  const back = () => goTo(current - 1), forward = () => goTo(current + 1);
  const toMark = mark => goTo(mark?.step ?? current);
  const nextMark = () => toMark(marks.find(mark => mark.step > current) ?? marks[0]);
  const previousMark = () => toMark(marks.findLast(mark => mark.step < current) ?? marks.at(-1));
  const keys = new Map(Object.entries({
    ArrowLeft: back, PageUp: back, ArrowRight: forward, PageDown: forward, Home: () => goTo(0), End: () => goTo(last),
    " ": togglePlay, n: nextMark, N: nextMark, p: previousMark, P: previousMark,
  }));

  byId("back").onclick = back;
  byId("step").onclick = forward;
  byId("play").onclick = togglePlay;
  Object.assign(byId("jump"), { onclick: nextMark, textContent: `Next ${markName}`, ariaDisabled: marks.length === 0 });
  Object.assign(byId("slider"), { max: last, oninput: event => goTo(Number(event.target.value)) });
  byId("count").style.minWidth = `${2 * String(last).length + 3}ch`;
  drawMarks(marks, last, goTo);
  document.onkeydown = event => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !keys.has(event.key)) return;
    event.preventDefault();
    keys.get(event.key)();
  };
  // Space plays wherever the focus is, so it must not press the button that was clicked last as well.
  document.onkeyup = event => { if (event.key === " ") event.preventDefault(); };
  window.onhashchange = () => goTo(parseInt(location.hash.slice(1)) || 0);
  document.title = byId("title").textContent = title;
  if (isFramed) listenToParent(goTo);
  window.onhashchange();
  return goTo;
}
