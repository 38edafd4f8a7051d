"""What a student is told about each mistake."""

from __future__ import annotations

from .._results import Mistake

CATALOG = {
    # LCR
    "last-roll-win-missed": (
        "A win on the last roll is missed",
        "Look for a winner after every turn, before you ask whether any rolls are left.",
    ),
    "win-not-marked": (
        "A winner is never marked",
        "When one player alone has chips, put (W) after that player's chips, and no (*).",
    ),
    "star-on-empty-player": (
        "(*) goes to a player without chips",
        "When the rolls run out, move on to the next player who has chips, and mark that one.",
    ),
    "partial-turn-applied": (
        "A partial turn is played",
        "Check that enough rolls are left for the whole turn before you move any chip.",
    ),
    "more-than-three-dice": (
        "More than three dice are rolled",
        "A player rolls a die for each chip, but never more than three.",
    ),
    "one-chip-a-turn": (
        "Only one chip is passed in a turn",
        "Go through the turn's dice one by one: every L, C and R moves a chip of its own.",
    ),
    "always-three-dice": (
        "Three dice are always rolled",
        "A player with fewer than three chips rolls only as many dice as they have chips.",
    ),
    "left-right-swapped": (
        "Left and right are swapped",
        "L passes to the next player (Player 1 to Player 2), and R to the previous one.",
    ),
    "out-for-good": (
        "A player without chips is out for good",
        "Skip such a player only while they have none: they keep their seat, and can get more.",
    ),
    "play-after-win": (
        "Play goes on after a win",
        "Stop as soon as one player alone has chips, and ignore the rest of the rolls.",
    ),
    "blank-line-missing": (
        "The blank line between games is missing",
        "Print one empty line before every game but the first.",
    ),
    # Scripta
    "die-used-twice": (
        "A die is used twice",
        "When one marker takes two dice, the other marker must take the third.",
    ),
    "three-with-fewer-at-home": (
        "More markers enter than are at home",
        "You have 15 markers, less those on the board. Check that number before each plan.",
    ),
    "doubles-stack-six": (
        "Markers that enter together overfill a square",
        "When two or three markers go to one square, count them all against its limit of five.",
    ),
    "cap-ignored": (
        "A square takes more than five markers",
        "A square that already holds five of your markers is closed to you.",
    ),
    "blocked-square-not-jumped": (
        "A closed square can't be jumped",
        "A marker that uses several dice needs only its landing square to be open.",
    ),
    "lone-marker-blocks": (
        "A lone opposing marker closes its square",
        "It takes two opposing markers to close a square. You may land on a single one.",
    ),
    "two-markers-do-not-block": (
        "Two opposing markers don't close their square",
        "You may not land where the opponent has two or more markers.",
    ),
    "nearest-pair-played": (
        "The farthest pair is not the one played",
        "When two markers enter, try the pairs of dice from the highest sum to the lowest.",
    ),
    "count-and-square-swapped": (
        "Count and square are swapped",
        "Each pair, in the input and in the answer, is the number of markers and then the square.",
    ),
    "squares-unsorted": (
        "The squares are out of order",
        "List your squares from the lowest number to the highest.",
    ),
    "board-instead-of-none": (
        "The board is printed in place of none",
        "When no marker can leave home, print only the word none.",
    ),
    # Either problem
    "state-carried-over": (
        "State is carried from one case to the next",
        "Your answer to a case depends on the case before it. Reset every variable for each.",
    ),
    "only-first-case": (
        "Only the first case is answered",
        "An input holds several cases. Keep reading, and answer each in turn.",
    ),
    "prompt-printed": (
        "A prompt is the only difference",
        "Your answers are right. Read the input without printing anything to ask for it.",
    ),
    "extra-output": (
        "Other text is printed among the right answers",
        "Print only the answers. Standard error is free for debugging.",
    ),
    "reads-past-the-end": (
        "The program reads past the end of its input",
        "Stop when the input ends: check that there is another line before you use it.",
    ),
    "reads-a-file": (
        "The program reads a file, not standard input",
        "Read standard input, or ask for it to be graded with --input-file {name}",
    ),
    "uses-the-reference": (
        "The program imports fritillus",
        "That package holds the answers, so a submission may not use it. Write your own solution.",
    ),
}


def mistake(key: str, **details: str) -> Mistake:
    """The mistake of that name, with any details filled in."""
    title, advice = CATALOG[key]
    return Mistake(key, title, advice.format(**details))
