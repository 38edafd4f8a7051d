"""What a student is told about the mistakes that a program for any problem can have."""

from __future__ import annotations

from collections.abc import Sequence

# Faults that leave the answers right: each one's kind, which sets its cost, its title and advice.
SLIPS = {
    "wrong-layout": (
        "layout",
        "The answers are laid out another way",
        "Match the sample's spelling, capitals, spaces, punctuation and line breaks.",
    ),
    "value-not-printed": (
        "layout",
        "The answer is only shown as a cell's value",
        "Put print() around it.",
    ),
    "reads-a-file": (
        "input",
        "The program reads a file, not standard input",
        "Read standard input in place of {file}: input() in Python, new Scanner(System.in) in "
        "Java, scanf or cin in C and C++.",
    ),
    "asks-for-a-file": (
        "input",
        "The program asks for the name of a file",
        "Standard input holds the data itself. Read it from there, and open no file.",
    ),
    "file-as-argument": (
        "input",
        "The program needs the name of a file on its command line",
        "It is started with no arguments. Read the data from standard input, and open no file.",
    ),
    "data-as-arguments": (
        "input",
        "The program needs its input on its command line",
        "It is started with no arguments. Read each {noun} from standard input.",
    ),
    "writes-a-file": (
        "input",
        "The program writes its answers to a file",
        "Print the answers: print() in Python, System.out in Java, printf or cout in C and C++.",
    ),
    "uses-dialogs": (
        "input",
        "The program asks or answers in dialog windows",
        "Read with new Scanner(System.in), and print with System.out.",
    ),
    "comma-and-space": (
        "input",
        "The program needs a comma and a space between values",
        'Split each line where the sample does, and not at ", ".',
    ),
    "other-separator": (
        "input",
        "The program needs another separator between values",
        "Split each line at the character that the sample has between its values.",
    ),
    "split-over-lines": (
        "input",
        "The program needs a case's values on several lines",
        "Several values share a line, as in the sample. Read that line once, and split it.",
    ),
    "all-on-one-line": (
        "input",
        "The program needs all of its input on one line",
        "The input has several lines, as in the sample. Read each of them.",
    ),
    "no-closing-zero": (
        "input",
        "The program can't read the closing 0",
        "The last line holds only 0. Stop there, before you look for more values.",
    ),
    "count-first": (
        "input",
        "The program needs to be told how many cases there are",
        "The input starts with the first {noun}. Read no number before it.",
    ),
    "enter-first": (
        "input",
        "The program waits for a line before it starts",
        "The input starts with the first {noun}. Read nothing before it.",
    ),
    "blank-line-last": (
        "input",
        "The program waits for an empty line to end its input",
        "No empty line comes. Stop where the sample's input stops.",
    ),
    "blank-line-between": (
        "input",
        "The program waits for a line after each case",
        "The {noun}s come one after another. Don't wait for Enter, or ask whether to go on.",
    ),
    "lines-numbered": (
        "input",
        "The program needs a number before each line",
        "A line starts with the {noun} itself, and not with 1. or 2.",
    ),
    "only-first-case": (
        "input",
        "Not every case of an input is answered",
        "An input holds several {noun}s. Keep reading, and answer each in turn.",
    ),
    "state-carried-over": (
        "input",
        "State is carried from one case to the next",
        "Your answer to a {noun} depends on the one before it. Reset every variable for each.",
    ),
    "reads-past-the-end": (
        "ending",
        "The program reads past the end of its input",
        "Stop after the last {noun}. Nobody is there to press Enter or to type more.",
    ),
    "never-ends": (
        "ending",
        "The program goes on after its last answer",
        "Leave the loop when the input ends, and don't wait for anything.",
    ),
    "ends-with-an-error": (
        "ending",
        "The program ends with an error after its last answer",
        "Stop after the last {noun}, with exit status 0.",
    ),
    "answers-past-the-end": (
        "ending",
        "The program prints more answers than there are cases",
        "Check that a line was really read before you answer it.",
    ),
}

# Mistakes that show in how a program runs, and that no model of the rules covers.
SYMPTOMS = {
    "prompt-printed": (
        "A prompt is printed",
        "This assignment compares output exactly. Read the input without asking for it.",
    ),
    "label-printed": (
        "A label is printed before the answers",
        "This assignment compares output exactly. Start each line with the answer itself.",
    ),
    "extra-output": (
        "Other text is printed among the right answers",
        "This assignment compares output exactly. Standard error is free for debugging.",
    ),
    "several-answers": (
        "A case gets more than one answer",
        "Print one answer for each. If the others are for debugging, send them to standard error.",
    ),
    "input-ignored": (
        "The answers are the same whatever the input",
        "Work each answer out from standard input. The cases aren't only the sample.",
    ),
    "prints-nothing": (
        "The program prints nothing",
        "If your code is in a function such as main(), call it at the end of the file. Print each "
        "answer: to return it is not enough.",
    ),
    "pauses": (
        "The program pauses",
        "Time spent in sleep() counts toward the time limit. Take the pauses out.",
    ),
    "starter-untouched": (
        "The starter file has no solution in it yet",
        'Put your code where it says "Write your solution here", or hand in the file that has it.',
    ),
    "uses-the-reference": (
        "The program imports fritillus",
        "That package holds the answers, so a submission may not use it. Write your own solution.",
    ),
}


def slip_kind(name: str) -> str:
    """The deduction that a slip falls under. A format's own slips are all of layout."""
    return SLIPS[name][0] if name in SLIPS else "layout"


def slip_words(name: str, noun: str, files: Sequence[str] = ()) -> tuple[str, str]:
    """A slip's title and advice, given the format's noun and the files that the program reads."""
    _, title, advice = SLIPS[name]
    return title, advice.format(noun=noun, file=files[0] if files else "a file")
