"""A key or a click that was meant for what stood on the screen a moment ago does nothing."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import DummyInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import DummyOutput

from p2pcards.language import Phrase
from p2pcards.session.commands import Admit, Refuse
from p2pcards.session.snapshot import OpenKnock
from p2pcards.ui.screen.app import App, Page
from p2pcards.ui.screen.canvas import Canvas, Sheet
from p2pcards.ui.screen.table_page import KnockBar
from p2pcards.ui.translator import Translator


@pytest.fixture
def app():
    with create_app_session(DummyInput(), DummyOutput()):
        yield App(Translator("en"))


class Door:
    """A knock bar, with the answers that it has given."""

    def __init__(self, app, clock):
        self.answers = []
        self.bar = KnockBar(app, self.answers.append)
        self._clock = clock

    def show(self, name):
        knock = OpenKnock(name, Phrase("{name} would like to join.", name=name))
        self.bar.draw(Canvas(Sheet(76, 1), 0, 0, 76, 1), knock, has_text_box=False)

    def press(self, keys, every=1, has_text_box=False):
        for key in keys:
            self._clock.jump(every)
            self.bar.key(key, has_text_box=has_text_box)


@pytest.mark.parametrize(("key", "answer"), [("y", Admit), ("J", Admit), ("n", Refuse)])
async def test_one_key_answers_a_knock(app, mock_clock, key, answer):
    door = Door(app, mock_clock)
    door.show("Ben")
    door.press(key)
    assert door.answers == [answer("Ben")]


@pytest.mark.parametrize("typed_in_time", range(1, 7))
async def test_the_rest_of_a_word_lets_nobody_in(app, mock_clock, typed_in_time):
    door = Door(app, mock_clock)
    door.press("Germany"[:typed_in_time], every=0.6, has_text_box=True)
    door.show("Eve")
    door.press("Germany"[typed_in_time:], every=0.6)
    assert door.answers == []
    door.press("n", every=2)
    assert door.answers == [Refuse("Eve")]


async def test_a_yes_for_one_knock_does_not_answer_the_next_or_one_that_is_hidden(app, mock_clock):
    door = Door(app, mock_clock)
    door.show("Ben")
    mock_clock.jump(5)
    door.show("Eve")
    door.press("y", every=0.2)
    door.bar.hide()
    door.press("y")
    assert door.answers == []


class OneButton(Page):
    def __init__(self, app, label):
        super().__init__(app)
        self.label = label
        self.clicked = []

    def draw(self, canvas):
        canvas.text(0, 0, self.label)
        canvas.area(0, 0, 10, 1).on_click(lambda: self.clicked.append(self.label))


async def test_a_button_that_comes_up_under_the_mouse_takes_no_click(app, mock_clock):
    def click_after(seconds):
        app.create_content(80, 24)
        mock_clock.jump(seconds)
        up = MouseEvent(Point(1, 0), MouseEventType.MOUSE_UP, MouseButton.LEFT, frozenset())
        app.mouse_handler(up)

    app.push(page := OneButton(app, "Check"))
    click_after(1)
    page.label = "Fold"
    click_after(0.1)
    assert page.clicked == ["Check"]
    click_after(1)
    assert page.clicked == ["Check", "Fold"]
