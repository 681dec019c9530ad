from playwright.sync_api import expect

import demesne


def press(page, what):
    """Clicks, and waits until the answer has been drawn."""
    (page.locator(what) if isinstance(what, str) else what).click()
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def button(page, name):
    return page.get_by_role("button", name=name)


def ask_briefly(page, name):
    """Clicks a link that starts a forecast, for a few futures in place of its hundreds."""
    button(page, name).evaluate("link => link.form.addEventListener('formdata', (e) => e.formData.set('runs', 4))")
    button(page, name).click()


def well_along(system):
    return next((name for name in demesne.rules(system)["examples"] if name == "midgame"), "")
