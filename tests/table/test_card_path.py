"""A card in a lane takes a short way to the strip, and never turns back."""

from tools.card_path import deal


def test_each_card_of_a_deal_crosses_35_modules_at_most_and_is_stored_before_the_panel_hears_of_it(box):
    traces = box.call(deal, box.box)
    assert [hand.outcome for hand in box.state.cards.showdown.hands] == ["success", "fail"]
    for trace in traces:
        assert len(set(trace.to_strip)) <= 35, sorted(set(trace.to_strip))
        calls = trace.to_strip + trace.afterwards
        told = next(place for place, file in enumerate(calls) if file.startswith("panel/"))
        assert "storage/store.py" in calls[:told]
        assert not {"core/engine.py", "core/entries.py", "storage/formats.py"} & set(calls[told:])
