"""Windows under Xvfb, driven by real keys and clicks."""

import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab

PATIENCE_S = 90


class Window:
    """A running program, whose window's title begins with `name`."""

    def __init__(self, display, command, folder, name="Cantrip", driver="x11"):
        self.display, self.name = display, name
        # SDL unloads Mesa as it quits, which strands blocks with no name to suppress them by.
        self.env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": driver,
                    "ALSOFT_DRIVERS": "null", "LSAN_OPTIONS": "detect_leaks=0"}
        self.process = subprocess.Popen(list(map(str, command)), cwd=folder, env=self.env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def do(self, *commands):
        for command in commands:
            words = command.split() if isinstance(command, str) else map(str, command)
            subprocess.run(["xdotool", *words], env=self.env, check=True, timeout=PATIENCE_S)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline, self.title()
            time.sleep(0.05)

    def title(self):
        command = ["xdotool", "search", "--name", "^" + self.name, "getwindowname"]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def focus(self):
        self.do(["search", "--name", "^" + self.name, "windowfocus", "--sync"])

    def screen(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display)).astype(int)
