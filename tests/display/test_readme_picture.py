"""The README's picture is what the code draws. To redraw it, run this file as a script."""

from pathlib import Path

from fritillus import display, scripta

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "board.svg"
POSITION = scripta.Position({4: 5, 7: 3, 10: 2, 17: 1}, {5: 1, 9: 2, 13: 1, 15: 4, 21: 3})
SELECTION = scripta.Selector().select(POSITION, (3, 4, 5))


def test_the_picture_is_up_to_date():
    assert PICTURE.read_text(encoding="utf-8") == display.svg(SELECTION) + "\n", __doc__


if __name__ == "__main__":
    display.save(SELECTION, PICTURE)
