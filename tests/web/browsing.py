"""What a person does on a page."""

from playwright.sync_api import expect

from tests.waiting import wait_until

BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    for (const {0: word, index} of texts.currentNode.data.matchAll(/[A-Za-z]{2,}/g)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""
UNNAMED_CONTROLS = """() => [...document.querySelectorAll("button, a, input, select, textarea")]
  .filter((control) => !(control.ariaLabel || control.labels?.length || /\\w/.test(control.textContent)))
  .filter((control) => !control.querySelector("[role=img][aria-label]"))
  .map((control) => control.outerHTML)"""
# A test machine has no voice, so what would be handed to one is kept.
LISTENER = """
window.spoken = [];
window.utterances = [];
window.voices = [
  {name: "Online", lang: "en-US", localService: false, default: true},
  {name: "French", lang: "fr-FR", localService: true},
  {name: "Local", lang: "en-GB", localService: true},
];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (utterance) => (utterances.push(utterance), utterance.text && spoken.push(utterance.text));
"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def press(scope, name):
    button(scope, name).click()


def middle(element):
    """Where on the screen the element's middle is, once it has been brought clear of the bars."""
    element.hover()
    place = element.bounding_box()
    return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · Stakelight")


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def until(page, condition):
    """Playwright handles the page's events only while it is being called."""
    return wait_until(lambda: page.wait_for_timeout(10) or condition())


def drag(page, handle, target, x, y):
    handle.hover()
    page.mouse.down()
    frame = target.bounding_box()
    page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"], steps=3)
    page.mouse.up()
