"""The controls, which both pages have."""

import html

from browser import END, ENTER, HOME, LEFT, RIGHT
from harness import LAPTOP, PHONE, QUEENS, PageTest

LIGHT_PAPER, DARK_PAPER = "rgb(252, 251, 247)", "rgb(26, 25, 23)"


class Player(PageTest):
    def both_pages(self, screen=LAPTOP):
        """Open each page in turn, with a story that has two answers."""
        self.open_queens(4, "--all", screen=screen)
        yield
        self.open_search("queens(4, Qs)", QUEENS, screen=screen)
        yield

    def test_buttons_and_slider_by_mouse_and_by_touch(self):
        for screen, use in ((LAPTOP, self.browser.click), (PHONE, self.browser.tap)):
            for _ in self.both_pages(screen):
                for button in ("#back", "#step", "#step", "#back"):
                    use(button)
                self.assertEqual(self.step(), 1)
                use("#slider")
                last = int(self.browser.each("#slider", "it.max")[0])
                self.assertAlmostEqual(self.step() / last, 0.5, delta=0.05)
                for selector, answer in (("#marks :first-child", "[3, 1, 4, 2]"), ("#jump", "[2, 4, 1, 3]")):
                    use(selector)
                    self.assertIn(answer, self.text("#headline"))

    def paper(self):
        return self.browser.each("body", "getComputedStyle(it).backgroundColor")[0]

    def test_the_colours_follow_the_system(self):
        self.addCleanup(self.browser.prefer, "")
        for number, _ in enumerate(self.both_pages()):
            self.go_to(13)
            for scheme, paper in (("dark", DARK_PAPER), ("light", LIGHT_PAPER)):
                self.browser.prefer(scheme)
                self.assertEqual(self.paper(), paper)
                self.assert_fits(f"{scheme}-{number}")

    def test_a_frame_exchanges_its_step_and_theme_with_its_parent(self):
        page = html.escape(self.ferz_prints("queens", "explain", 4, "--format", "html").decode())
        listener = "<script>heard = []; onmessage = event => heard.push(event.data.step)</script>"
        self.open(f'{listener}<iframe sandbox="allow-scripts" srcdoc="{page}"></iframe>'.encode(), 0, LAPTOP)
        self.wait_for(lambda: self.browser.run("return heard") == [0])
        self.browser.run("frames[0].postMessage({ step: 12, theme: 'dark' }, '*')")
        self.wait_for(lambda: self.browser.run("return heard") == [0, 12])
        self.browser.send("/frame", {"id": 0})
        self.addCleanup(self.browser.send, "/frame", {"id": None})
        self.assertEqual((self.step(), self.paper()), (12, DARK_PAPER))

    def test_a_frame_beside_an_editor_shows_the_board_with_its_three_lists(self):
        for screen in ((820, 600), (820, 490), (390, 550)):
            self.open_queens(4, step=13, screen=screen)
            self.assert_fits(f"frame-{screen[0]}-{screen[1]}")
            self.assert_in_view(".square, #Downs .cell.claimed b")

    def test_keys(self):
        for _ in self.both_pages():
            self.browser.press(RIGHT * 3 + LEFT)
            self.assertEqual(self.step(), 2)
            for key, words in (("n", "[3, 1, 4, 2]"), ("n", "[2, 4, 1, 3]"), ("p", "[3, 1, 4, 2]"), (END, "is over")):
                self.browser.press(key)
                self.assertIn(words, self.text("#headline"))
            self.browser.press(HOME)
            self.assertEqual(self.step(), 0)

    def test_space_plays_after_a_click(self):
        for _ in self.both_pages():
            self.browser.click("#step")
            self.browser.press(ENTER + " ")
            self.assertEqual(self.text("#play"), "Pause")
            self.wait_for(lambda: self.step() >= 4)
            self.browser.press(" ")
            self.assertEqual(self.text("#play"), "Play")
            self.browser.click("#play")
            self.browser.press(" ")
            self.assertEqual(self.text("#play"), "Play")

    def test_the_address_opens_the_same_step(self):
        for _ in self.both_pages():
            visits = self.browser.run("return history.length")
            self.browser.press(RIGHT * 12)
            self.wait_for(lambda: self.browser.send("/url").endswith("#12"))
            address, words = self.browser.send("/url"), self.text("header")
            self.assertEqual(self.browser.run("return history.length"), visits)
            self.browser.visit("about:blank")
            self.browser.visit(address)
            self.assertEqual((self.step(), self.text("header")), (12, words))
            self.browser.visit(address.replace("#12", "#nonsense"))
            self.wait_for(lambda: self.step() == 0)
