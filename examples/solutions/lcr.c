/* A right solution to LCR. It reads the rolls a turn at a time, so any length is fine. */
#include <stdio.h>

static void play(int players) {
    int chips[10], holders = players, center = 0, seat = 0, have = 0, face;
    int dice[3];
    for (int i = 0; i < players; i++) chips[i] = 3;
    while ((face = getchar()) != '\n' && face != EOF) {
        if (holders == 1) continue;
        dice[have++] = face;
        if (have < 3 && have < chips[seat]) continue;
        while (have > 0) {
            face = dice[--have];
            if (face != '.') chips[seat]--;
            if (face == 'C') center++;
            if (face == 'L') chips[(seat + 1) % players]++;
            if (face == 'R') chips[(seat + players - 1) % players]++;
        }
        holders = 0;
        for (int i = 0; i < players; i++) holders += chips[i] > 0;
        do seat = (seat + 1) % players; while (chips[seat] == 0);
    }
    for (int i = 0; i < players; i++)
        printf("Player %d:%d%s\n", i + 1, chips[i], i != seat ? "" : holders == 1 ? "(W)" : "(*)");
    printf("Center:%d\n", center);
}

int main(void) {
    int players;
    for (int game = 1; scanf("%d ", &players) == 1 && players != 0; game++) {
        printf("%sGame %d:\n", game > 1 ? "\n" : "", game);
        play(players);
    }
    return 0;
}
