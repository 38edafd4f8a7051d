/* The LCR problem as a contestant would solve it, with scanf and printf. */
#include <stdio.h>

int main(void) {
    static char rolls[100001];
    int players, game = 0;
    while (scanf("%d", &players) == 1 && players != 0 && scanf("%100000s", rolls) == 1) {
        int chips[10], center = 0, seat = 0, holders = players;
        for (int i = 0; i < players; i++) chips[i] = 3;

        const char *next = rolls;
        while (holders > 1) {
            int dice = chips[seat] < 3 ? chips[seat] : 3, available = 0;
            while (available < dice && next[available]) available++;
            if (available < dice) break;
            for (int i = 0; i < dice; i++) {
                char face = *next++;
                if (face == '.') continue;
                if (--chips[seat] == 0) holders--;
                if (face == 'C') center++;
                else if (chips[(seat + (face == 'L' ? 1 : players - 1)) % players]++ == 0) holders++;
            }
            do seat = (seat + 1) % players; while (chips[seat] == 0);
        }

        printf(game ? "\nGame %d:\n" : "Game %d:\n", game + 1);
        game++;
        for (int i = 0; i < players; i++)
            printf("Player %d:%d%s\n", i + 1, chips[i], i != seat ? "" : holders == 1 ? "(W)" : "(*)");
        printf("Center:%d\n", center);
    }
    return 0;
}
