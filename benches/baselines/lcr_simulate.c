/* Standard LCR, a die at a time, on the generator that lcr.simulate uses (SFC64).
 * Usage: PLAYERS GAMES. Prints the seconds taken, the mean turns and each seat's wins. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_PLAYERS = 100, LONGEST = 4095 };

static uint64_t a = 0x9e3779b97f4a7c15, b = 0xbf58476d1ce4e5b9, c = 0x94d049bb133111eb, counter = 1;

/* One multiplication and no rejection, which is a little biased and as fast as a die gets. */
static inline unsigned roll(void) {
    uint64_t word = a + b + counter++;
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = word + (c << 24 | c >> 40);
    return (word >> 32) * 6 >> 32;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int players = atoi(argv[1]);
    long games = atol(argv[2]);
    static long wins[MAX_PLAYERS], lengths[LONGEST + 1];
    double start = now();
    for (long game = 0; game < games; game++) {
        int chips[MAX_PLAYERS], in_play = 3 * players, seat = 0, turns = 0;
        for (int each = 0; each < players; each++) chips[each] = 3;
        while (chips[seat] != in_play) {
            int left = seat + 1 == players ? 0 : seat + 1;
            int right = seat == 0 ? players - 1 : seat - 1;
            int dice = chips[seat] < 3 ? chips[seat] : 3;
            turns += dice > 0;
            while (dice--) {
                switch (roll()) {
                    case 0: chips[seat]--, chips[left]++; break;
                    case 1: chips[seat]--, chips[right]++; break;
                    case 2: chips[seat]--, in_play--; break;
                }
            }
            seat = left;
        }
        wins[seat]++;
        lengths[turns < LONGEST ? turns : LONGEST]++;
    }
    double seconds = now() - start, turns = 0;
    for (int length = 0; length <= LONGEST; length++) turns += (double)length * lengths[length];
    printf("%f %f", seconds, turns / games);
    for (int seat = 0; seat < players; seat++) printf(" %ld", wins[seat]);
    return 0;
}
