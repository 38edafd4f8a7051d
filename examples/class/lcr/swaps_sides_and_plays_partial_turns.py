class Table:
    def __init__(self, size):
        self.size, self.current, self.center = size, 0, 0
        self.chips = dict.fromkeys(range(size), 3)

    def holders(self):
        return [seat for seat, chips in self.chips.items() if chips]

    def turn(self, rolls):
        dice = min(3, self.chips[self.current])
        for face in rolls[:dice].replace(".", ""):
            self.chips[self.current] -= 1
            if face == "C":
                self.center += 1
            else:
                self.chips[(self.current + (-1 if face == "L" else 1)) % self.size] += 1
        self.current = min(self.holders(), key=lambda seat: (seat - self.current - 1) % self.size)
        return rolls[dice:]

    def show(self):
        symbol = "(*)" if len(self.holders()) > 1 else "(W)"
        for seat, chips in self.chips.items():
            print(f"Player {seat + 1}:{chips}" + (symbol if seat == self.current else ""))
        print(f"Center:{self.center}")


for game, line in enumerate(iter(input, "0"), 1):
    table, remaining = Table(int(line[:2])), line[2:].strip()
    while remaining and len(table.holders()) > 1:
        remaining = table.turn(remaining)
    print(f"Game {game}:")
    table.show()
