"""An account, made with a passkey on one phone and opened on another."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, PLAIN_HOST
from tests.serving import Player


def authenticator(page, credentials=()):
    """Returns a function that reads its passkeys, as a phone's maker would to copy them."""
    session = page.context.new_cdp_session(page)
    session.send("WebAuthn.enable")
    options = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
    options |= {"hasUserVerification": True, "isUserVerified": True}
    added = session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    for credential in credentials:
        session.send("WebAuthn.addCredential", {**added, "credential": credential})
    return lambda: session.send("WebAuthn.getCredentials", added)["credentials"]


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").last.click()


def save_code(page):
    expect(page.locator("#recovery-code")).to_be_visible()
    code = page.locator("#recovery-code").input_value()
    press(page, "I have saved it")
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    page.wait_for_load_state()  # Its buttons are drawn before its script comes.
    return code


def test_a_passkey_signs_in_on_a_second_device(visit, server):
    first, second = (
        visit("/account", at=f"http://localhost:{server.port}", size=PHONE) for _ in range(2)
    )
    tables = [Player(server, page.cookie).open().start().table_id for page in (first, second)]
    passkeys = authenticator(first)
    with first.expect_response(lambda reply: reply.url.endswith("/saved")):
        first.get_by_label("Your name").fill("Ann")
        press(first, "Save")
    first.get_by_role("button", name="Add a passkey").dblclick()
    save_code(first)
    assert len(passkeys()) == 1

    authenticator(second, passkeys())
    press(second, "Sign in with a passkey")
    expect(second.get_by_role("heading", level=1)).to_have_text("Ann")
    expect(second.locator("#devices li")).to_have_count(2)
    for page in (first, second):
        page.goto("/history")
        for table_id in tables:
            expect(page.locator(f'a[href="/t/{table_id}"]')).to_be_visible()

    second.goto(f"/t/{tables[0]}")
    expect(second.locator("[data-card]").first).to_be_visible()
    first.get_by_role("link", name="Your account", exact=True).click()
    press(first, "Sign out Chrome")
    first.locator("#confirm-yes").click()
    expect(second.get_by_text("This device has been signed out").first).to_be_visible()
    second.goto("/account")
    expect(second.get_by_role("heading", level=1)).to_have_text("Guest")
    assert second.evaluate("localStorage['allfours.name']") is None


@pytest.mark.slow
def test_without_tls_a_code_signs_in_and_all_can_be_deleted(visit, own_server):
    port = own_server("--host", "127.0.0.1", "--public-url", f"http://{PLAIN_HOST}").port
    first, second = (
        visit("/account", at=f"http://{PLAIN_HOST}:{port}", size=PHONE) for _ in range(2)
    )
    expect(first.get_by_role("button", name="passkey")).to_have_count(0)
    press(first, "Get a recovery code")
    code = save_code(first)
    second.get_by_role("textbox", name="Recovery code").fill(
        code.lower().replace("-", " ").replace("\n", " ")
    )
    press(second, "Sign in with the code")
    assert save_code(second) != code
    press(second, "Delete it all")
    second.get_by_label("to go on").fill("delete")
    press(second, "Delete for good")
    expect(second.get_by_text("Everything of yours has been deleted")).to_be_visible()
    first.reload()
    expect(first.get_by_role("heading", level=1)).to_have_text("Guest")
