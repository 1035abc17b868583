"""As much of the WebDriver protocol as the checks need."""

import base64
import json
import os
import re
import shutil
import subprocess
import urllib.request

TAB, ENTER, ESCAPE, END, HOME = "\ue004", "\ue007", "\ue00c", "\ue010", "\ue011"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --force-prefers-reduced-motion"


class Browser:
    def __init__(self, folder, cleanups):
        driver = cleanups.enter_context(
            subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        )
        cleanups.callback(driver.terminate)
        ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
        self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        flags = [*FLAGS.split(), f"--user-data-dir={folder}/profile"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        options = {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "ALL"},
        }
        self.address += "/" + self.send("", {"capabilities": {"alwaysMatch": options}})["sessionId"]
        cleanups.callback(self.send, "", method="DELETE")

    def send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        with self.opener.open(urllib.request.Request(self.address + path, data, method=method), timeout=120) as reply:
            return json.load(reply)["value"]

    def visit(self, address):
        self.send("/url", {"url": address})

    def run(self, script, *arguments):
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def each(self, selector, expression="it.textContent"):
        return self.run(f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})", selector)

    def settle(self):
        """Wait until the page has been drawn, and has heard of any scrolling or resizing."""
        script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.send("/execute/async", {"script": script, "args": []})

    def find(self, selector):
        return self.send("/element", {"using": "css selector", "value": selector})

    def use_pointer(self, kind, selector, *then):
        actions = [{"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0, "duration": 0}]
        actions += [{"type": action, "button": 0} for action in then]
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions}
        self.send("/actions", {"actions": [source]})
        self.settle()

    def point_at(self, selector):
        self.use_pointer("mouse", selector)

    def click(self, selector):
        self.use_pointer("mouse", selector, "pointerDown", "pointerUp")

    def tap(self, selector):
        self.use_pointer("touch", selector, "pointerDown", "pointerUp")

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": metrics})

    def prefer(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": {"features": features}})

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot"))

    def complaints(self):
        """What the console has had since the last call. A request would show here, refused by the page's policy."""
        return self.send("/se/log", {"type": "browser"})
