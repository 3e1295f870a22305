from playwright.sync_api import expect


def test_the_director_signs_in_and_makes_a_dealers_pin(served, phone):
    page = phone("/desk/access")
    page.get_by_label("PIN").fill("wrong")
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#toast")).to_have_text("That is not the PIN.")
    page.get_by_label("PIN").fill(served.pins.director)
    page.get_by_role("button", name="Sign in").click()
    page.locator("main").get_by_role("button", name="Renew").click()
    page.locator("#ask").get_by_role("button", name="Renew").click()
    pin = page.locator("#new-pin .pin").inner_text()
    for tried, status in ((served.pins.dealer, 422), (pin, 200)):
        assert served.client().post("/sign-in", data={"table": 1, "pin": tried}).status_code == status


def test_a_dealer_at_the_only_table_types_just_the_pin(served, phone):
    served.do("house standard", "checkin Ann")
    page = phone("/dealer")
    expect(page.get_by_label("PIN")).to_be_focused()
    page.keyboard.type(served.pins.dealer + "\n")
    expect(page.locator("#seats")).to_contain_text("Ann")


def test_a_laptop_says_where_its_pin_was_shown_and_nothing_of_sd_cards(served):
    text = served.client().get("/sign-in").text
    assert "printed in the terminal" in text
    assert "SD card" not in text
