"""What the tests of both pages share. `page.py` gives the class its browser, its folder and the binary."""

import itertools
import subprocess
import time
import unittest
from pathlib import Path

PHONE, TABLET, OLD_PROJECTOR, LAPTOP, PROJECTOR = (390, 664), (820, 1100), (1024, 768), (1280, 720), (1920, 1080)
MARKUP = "</script><!-- <img src=x onerror=alert(1)> é 😀 \u2028 <script>"
QUEENS = (Path(__file__).resolve().parents[2] / "examples" / "queens.pl").read_text(encoding="utf-8")
# Whether the middle of each element is on the screen with nothing over it.
IS_IN_VIEW = """{
  const box = it.getBoundingClientRect();
  return it.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}"""
PAGE_NUMBERS = itertools.count()


class PageTest(unittest.TestCase):
    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def ferz_prints(self, *words, program=""):
        (self.folder / "mine.pl").write_bytes(program.encode())
        return subprocess.run(
            [self.ferz, *map(str, words)], cwd=self.folder, capture_output=True, timeout=120, check=False
        ).stdout

    def open(self, html, step, screen):
        page = self.folder / f"{next(PAGE_NUMBERS)}.html"
        page.write_bytes(html)
        self.browser.resize(*screen)
        self.browser.visit(f"{page.as_uri()}#{step}")
        self.browser.settle()

    def open_queens(self, *words, program="", step=0, screen=LAPTOP):
        words += ("--program", "mine.pl") if program else ()
        self.open(self.ferz_prints("queens", "explain", *words, "--format", "html", program=program), step, screen)

    def open_search(self, goal, program, step=0, screen=LAPTOP):
        self.open(self.ferz_prints("--explain", goal, "--format", "html", "mine.pl", program=program), step, screen)

    def text(self, selector):
        return " ".join(self.browser.each(selector))

    def step(self):
        return int(self.browser.each("#slider", "it.value")[0])

    def go_to(self, step):
        self.browser.run("slider.value = arguments[0]; slider.dispatchEvent(new Event('input'))", step)

    def at_each_step(self, expression):
        """The value of a JavaScript expression, in which `all` finds elements, at every step of the open page."""
        return self.browser.run(f"""
            const all = selector => [...document.querySelectorAll(selector)];
            return Array.from({{ length: Number(slider.max) + 1 }}, (_, step) => {{
              slider.value = step;
              slider.dispatchEvent(new Event("input"));
              return {expression};
            }});""")

    def words(self):
        return self.at_each_step("all('#headline, #reason').map(it => it.textContent).join(' | ')")

    def go_to_words(self, words):
        self.go_to(next(step for step, told in enumerate(self.words()) if words in told))

    def wait_for(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happens")
            time.sleep(0.05)

    def assert_in_view(self, selector):
        self.assertEqual(set(self.browser.each(selector, IS_IN_VIEW)), {True}, selector)

    def font_sizes(self, selector):
        size = "it.checkVisibility() && parseFloat(getComputedStyle(it).fontSize)"
        return {size for size in self.browser.each(selector, size) if size}

    def assert_fits(self, name):
        """Nothing sticks out of the page or is cut from its words. This is also where pictures are taken."""
        self.browser.settle()
        for pictures in self.pictures:
            Path(pictures, f"{name}.png").write_bytes(self.browser.screenshot())
        self.assertEqual(self.browser.each("html, main", "it.scrollWidth - it.clientWidth"), [0, 0], name)
        self.assertEqual(self.browser.each("html, header", "it.scrollHeight - it.clientHeight"), [0, 0], name)
        self.assert_in_view("nav > button, #slider")
