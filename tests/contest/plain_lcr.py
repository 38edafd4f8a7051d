"""LCR written straight from the statement, sharing nothing with the engine."""


def play(chips, rolls, *, center=0, seat=0, max_dice=3):
    """Returns the chips, the center, the next seat or None, and the turns as (seat, dice)."""
    chips, turns = list(chips), []
    players = len(chips)
    while sum(count > 0 for count in chips) > 1:
        if chips[seat] > 0:
            needed = min(chips[seat], max_dice)
            if needed > len(rolls):
                return chips, center, seat, turns
            dice, rolls = rolls[:needed], rolls[needed:]
            turns.append((seat, dice))
            for face in dice:
                if face != ".":
                    chips[seat] -= 1
                if face == "L":
                    chips[(seat + 1) % players] += 1
                if face == "R":
                    chips[(seat - 1) % players] += 1
                if face == "C":
                    center += 1
        seat = (seat + 1) % players
    return chips, center, None, turns


def solve(cases):
    games = []
    for number, (players, rolls) in enumerate(cases, 1):
        chips, center, next_seat, _ = play([3] * players, rolls)
        text = f"Game {number}:\n"
        for seat, count in enumerate(chips):
            won = next_seat is None and count > 0
            text += f"Player {seat + 1}:{count}{'(W)' * won}{'(*)' * (seat == next_seat)}\n"
        games.append(f"{text}Center:{center}\n")
    return "\n".join(games)
