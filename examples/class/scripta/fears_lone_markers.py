def attempt(track, *landings):
    """The track after the move, or None. Opposing markers are negative."""
    track = track[:]
    for landing in landings:
        if track[landing] < 0 or track[landing] == 5:
            return None
        track[landing] += 1
    return track if sum(n for n in track if n > 0) <= 15 else None


for _ in range(5):
    fields = list(map(int, input().split(",")))
    track, at = [0] * 25, 0
    for sign in (1, -1):
        for k in range(fields[at]):
            track[fields[at + 2 * k + 2]] = sign * fields[at + 2 * k + 1]
        at += 2 * fields[at] + 1
    x, y, z = sorted(fields[at:], reverse=True)
    best = attempt(track, x, y, z)
    best = best or attempt(track, x + y, z) or attempt(track, x + z, y) or attempt(track, y + z, x)
    for distance in sorted([x + y + z, x + y, x + z, y + z, x, y, z])[::-1]:
        best = best or attempt(track, distance)
    print(*[f"{n},{i}" for i, n in enumerate(best or []) if n > 0] or ["none"], sep=",")
