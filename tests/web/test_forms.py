"""The one mechanism by which every form is sent."""

from playwright.sync_api import expect

FORM = """<form method="post" action="/desk/do/rebuy"><input type="hidden" name="had" value="0">
<button name="name" value="Ann">Try it</button></form>"""


def test_a_policy_refusal_can_be_overruled_with_a_reason(served, phone):
    served.do("house charity", "seat 1 Ann", "seat 2 Bob", "start", "level 8")
    page = phone("/desk/access", who="director")
    page.evaluate("form => document.querySelector('main').insertAdjacentHTML('afterbegin', form)", FORM)
    page.get_by_role("button", name="Try it").tap()
    page.locator("#toast").get_by_role("button", name="Overrule").tap()
    page.get_by_label("Reason").fill("She was in the queue")
    with page.expect_response("**/rebuy") as answered:
        page.get_by_label("Reason").press("Enter")
    assert answered.value.ok
    assert "She was in the queue" in served.client("director").get("/desk/reports/rulings").text
    expect(page.locator("#toast")).to_contain_text("Ann")
    expect(page.locator("#undo")).to_contain_text("Ann re-buys")
