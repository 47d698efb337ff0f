from playwright.sync_api import expect

from tests.conftest import PASSWORD


def test_an_account_from_sign_up_to_deletion(page, assert_accessible, django_user_model):
    page.goto("/accounts/")
    assert_accessible(page)
    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Username").fill("mordenkainen")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    assert_accessible(page)
    page.keyboard.press("Enter")

    page.get_by_label("Name of a new token").fill("chat bot")
    page.get_by_role("button", name="Make token").click()
    bearer = {"Authorization": f"Bearer {page.locator('#secret').inner_text()}"}
    assert page.request.get("/api/v1/scrolls", headers=bearer).status == 200
    assert_accessible(page)
    page.get_by_role("button", name="Revoke chat bot").click()
    expect(page.get_by_text("is revoked")).to_be_visible()
    assert page.request.get("/api/v1/scrolls", headers=bearer).status == 401

    page.get_by_role("link", name="Delete account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    assert_accessible(page)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    assert not django_user_model.objects.exists()


def test_api_docs_work_with_nothing_from_elsewhere(page, live_server, assert_accessible):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/v1/docs")
    page.wait_for_selector(".opblock")
    assert_accessible(page)
    page.locator(".opblock-post", has=page.locator('[data-path="/api/v1/encode"]')).click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea.body-param__text").fill('{"text": "a"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"scroll"')
    assert all(url.startswith(live_server.url) for url in fetched)
