from playwright.sync_api import expect

from codec import chat_parts, encode

MESSAGE = "钥匙在井底，快去找"


def paste(page, chat):
    page.goto("/decode/")
    page.locator("[name=scroll]").fill(chat)
    page.get_by_role("button", name="Read the scroll").click()


def test_a_pasted_chat_reaches_its_message_by_clicks_alone(page, assert_accessible):
    paste(page, f"Dan\n{encode(b'Run', seed=1)}\nKate\n{encode(b' now', seed=1)}")
    assert_accessible(page)
    for left in (2, 1):
        expect(page.get_by_role("button", name="Remove it", exact=True)).to_have_count(left)
        page.get_by_role("button", name="Remove it", exact=True).first.click()
    expect(page.locator("#message")).to_have_text("Run now")

    parts = chat_parts(encode(MESSAGE.encode(), "zh", seed=1), 200)
    lines = [f"[10:32, 29/12/2026] 小明: {part}".replace("  ", " ") for part in parts]
    paste(page, "\n".join(reversed(lines)))
    page.get_by_role("button", name="Read just those parts, in order").click()
    expect(page.locator("#message")).to_have_text(MESSAGE)

    paste(page, f"{lines[0]}\n{lines[2]}")
    for left in (2, 1):
        expect(page.get_by_role("button", name="Remove it", exact=True)).to_have_count(left)
        page.get_by_role("button", name="Remove it", exact=True).first.click()
    expect(page.get_by_text(f"Part 2 of {len(parts)} is missing")).to_be_visible()
