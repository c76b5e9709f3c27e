"""A phone-sized window of each engine, with a profile of its own, that runs scripts and takes real input."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.browser import chromium
from tests.support.programs import program

WIDTH, HEIGHT = 390, 700


class PlaywrightWindow:
    def __init__(self, browser):
        self._page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        self.goto, self.close = self._page.goto, self._page.close

    def run(self, function, argument=None):
        return self._page.evaluate(function, argument)

    def stroke(self, start, *path):
        """Press at one spot, and let go at the last."""
        mouse = self._page.mouse
        mouse.move(*start)
        mouse.down()
        for spot in path:
            mouse.move(*spot)
        mouse.up()

    def type_line(self, text):
        self._page.keyboard.type(text + "\n")


class SeleniumWindow:
    def __init__(self, driver):
        self._driver = driver
        self.goto, self.close = driver.get, driver.quit

    def run(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def stroke(self, start, *path):
        actions = ActionBuilder(self._driver, duration=0)
        mouse = actions.pointer_action.move_to_location(*start).pointer_down()
        for spot in path:
            mouse.move_to_location(*spot)
        mouse.pointer_up()
        actions.perform()

    def type_line(self, text):
        webdriver.ActionChains(self._driver).send_keys(text, Keys.ENTER).perform()

    @contextmanager
    def hidden(self):
        page = self._driver.current_window_handle
        self._driver.switch_to.new_window("tab")
        yield
        self._driver.close()
        self._driver.switch_to.window(page)

    def look_away_and_back(self):
        page = self._driver.current_window_handle
        self.run("() => { document.onvisibilitychange = () => { window.looked = !document.hidden } }")
        while not self.run("() => window.looked"):  # On a busy machine, a short look away goes unnoticed.
            self._driver.switch_to.new_window("tab")
            time.sleep(1)
            self._driver.close()
            self._driver.switch_to.window(page)
            time.sleep(1)


@contextmanager
def chromium_windows():
    with chromium() as browser:
        yield lambda: PlaywrightWindow(browser)


@contextmanager
def firefox_windows():
    def open_window():
        options = webdriver.FirefoxOptions()
        options.binary_location = str(program("firefox-esr", "firefox-esr", recommended=True))
        options.add_argument("-headless")
        options.enable_bidi = True  # A window cannot be this narrow, but its viewport can.
        driver = webdriver.Firefox(
            options, webdriver.FirefoxService(str(program("geckodriver", "geckodriver")))
        )
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        return SeleniumWindow(driver)

    yield open_window


@contextmanager
def webkit_windows():
    screens = []

    def open_window():
        # WebKitGTK has no headless mode. With a screen each, two windows do not take each other's pointer.
        xvfb = program("Xvfb", "xvfb", recommended=True)
        screens.append(subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE))
        environment = {**os.environ, "DISPLAY": f":{int(screens[-1].stdout.readline())}"}
        service = WebKitService(
            str(program("WebKitWebDriver", "webkit2gtk-driver", recommended=True)), env=environment
        )
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(program("MiniBrowser", "webkit2gtk-driver"))
        options.add_argument("--automation")
        driver = webdriver.WebKitGTK(options, service)
        driver.set_window_size(WIDTH, HEIGHT)  # Its tool bar keeps it at about 447, a large phone's width.
        return SeleniumWindow(driver)

    try:
        yield open_window
    finally:
        for screen in screens:
            screen.terminate()
            screen.communicate()


ENGINES = {"chromium": chromium_windows, "firefox": firefox_windows, "webkit": webkit_windows}
