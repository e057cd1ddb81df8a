from playwright.sync_api import expect

from stakelight.base.wifi import Credentials
from tests.waiting import wait_until


def test_a_gm_moves_the_box_and_the_password_is_not_kept_in_the_browser(box, visit):
    friends = Credentials("Zoë's <b>", " correct horse ")
    box.mocks.radio.in_reach.append(friends)
    page = visit(box, "phone#setup")
    page.get_by_text("Join another Wi-Fi network").click()
    page.get_by_label("Network name").fill(friends.name)
    page.get_by_label("Wi-Fi password").fill("short")
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.get_by_text("8 to 63 characters")).to_be_visible()

    page.get_by_label("Wi-Fi password").fill(friends.password)
    assert "horse" not in page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    page.get_by_role("button", name="Join", exact=True).click()
    wait_until(lambda: box.mocks.radio.on == friends)
    expect(page.get_by_text("Watch the box's screen")).to_be_visible()
    expect(page.get_by_label("Wi-Fi password")).to_have_value("")
