"""The smoke test in Firefox. Playwright drives only its own build, so this uses Marionette."""

import shutil

import pytest
from marionette_driver import By, Wait, expected
from marionette_driver.marionette import Marionette

from benchmarks.servers import free_port
from tests.browser.conftest import READY, SAMPLE


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "These tests need Firefox on the PATH."
    folder = tmp_path_factory.mktemp("firefox")
    log = str(folder / "gecko.log")
    driver = Marionette(bin=path, port=free_port(), headless=True, gecko_log=log, workspace=folder)
    driver.start_session()
    driver.set_window_rect(width=1280, height=1000)
    yield driver
    driver.cleanup()


def find(firefox, selector, by=By.CSS_SELECTOR):
    return Wait(firefox, 120).until(expected.element_present(by, selector), message=selector)


def test_the_static_site_draws_glides_and_opens_another_tab(firefox, site):
    firefox.navigate(f"{site}{SAMPLE}&layer=3")
    find(firefox, READY)
    assert len(firefox.find_elements(By.CSS_SELECTOR, ".point")) > 100
    stage, asked = (find(firefox, name).rect for name in (".vb-stage", ".vb-asked"))
    assert asked["x"] >= stage["x"] + stage["width"] - 1  # the container query holds
    find(firefox, ".vb-play").click()
    find(firefox, '.vb-plot[data-layer="12"]' + READY.removeprefix(".vb-plot"))
    find(firefox, '[data-tab="lab"]').click()
    assert "Before" in find(firefox, ".vb-outcome").text


def test_the_app_answers_a_typed_question_and_its_link_opens_again(firefox, app):
    firefox.navigate(app + SAMPLE)
    find(firefox, '//button[text()="Edit"]', By.XPATH)
    for name, text in (("question", "Who won?"), ("context", "Zoe won."), ("answer", "Zoe")):
        box = find(firefox, f".visbert-{name} :is(textarea, input)")
        box.clear()
        box.send_keys(text)
    find(firefox, ".vb-form .vb-primary").click()
    answer = '//strong[@class="vb-answer"][text()="Zoe"]'
    find(firefox, answer, By.XPATH)
    assert Wait(firefox, 120).until(lambda _: "#q=" in firefox.get_url())
    firefox.refresh()
    assert find(firefox, answer, By.XPATH).text == "Zoe"
