from playwright.sync_api import expect

import demesne


def press(page, what):
    """Clicks, and waits until the answer has been drawn."""
    (page.locator(what) if isinstance(what, str) else what).click()
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def button(page, name):
    return page.get_by_role("button", name=name)


def well_along(system):
    return next((name for name in demesne.rules(system)["examples"] if name == "midgame"), "")
