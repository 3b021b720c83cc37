import os
import shutil
import threading

import numpy as np
import pytest

import poj
from poj._utils.hosting import Server
from poj.inspect.explorer.models import open_models
from poj.inspect.explorer.server import create_app

TOPICS = [
    ["tiān-iánn", "hì", "ián-uân", "kio̍k-pún", "tō-ián", "tiān-sī"],
    ["tsia̍h", "pn̄g", "mī", "tshài", "bah", "hî"],
    ["lo̍h-hōo", "hong", "hûn", "luî", "ji̍t-thâu", "hong-thai"],
]
TEXTS = [
    "這齣電影真好看。",
    "Bîn-á-tsài ē lo̍h-hōo, 雨真大。",
    "彼隻狗咧吠 <img src=x onerror=alert(1)>",
    "Goa2 ai3 khoaN3 tian7-iaN2, li2 kam2 beh khi3",
    "阿媽佇灶跤煮糜。" * 30 + "阮去火車站等車。" + "逐家轉去厝裡歇睏。" * 30,
]


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def vectors():
    """Three topics that lie far apart. Counts rise towards the last word."""
    noise = np.random.default_rng(0).normal(0, 0.08, (18, 8))
    words = [word for topic in TOPICS for word in topic]
    return poj.Vectors(words, np.eye(3, 8).repeat(6, axis=0) + noise, range(1, 19))


@pytest.fixture(scope="session")
def classifier():
    return poj.load_classifier()


@pytest.fixture(scope="session")
def models(classifier):
    """The shipped models, with a few texts."""
    return open_models(classifier=classifier, texts=TEXTS)


@pytest.fixture(scope="session")
def address(models):
    with Server(create_app(models)) as server:
        running = threading.Thread(target=server.run, daemon=True)
        running.start()
        yield f"{server.address}/"
        server.stop()
        running.join()


# Notebooks cannot be run inside Playwright's event loop, so it ends with its file.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip("No browser: put chromium on PATH, or name one in CHROMIUM.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, a dialog or a request to another host."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    local = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("No firefox-esr on PATH.")
    from marionette_driver.marionette import Marionette

    log = tmp_path_factory.mktemp("firefox") / "log"
    driver = Marionette(bin=program, headless=True, port=0, gecko_log=str(log))
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()
