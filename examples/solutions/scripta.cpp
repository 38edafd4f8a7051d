// A right solution to Duodecim Scripta.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

using Squares = std::vector<int>;

int next() {
    int number;
    return std::scanf("%d%*[, \n]", &number) == 1 ? number : -1;
}

Squares side(int occupied) {
    Squares markers(25);
    while (occupied-- > 0) {
        int count = next();
        markers[next()] = count;
    }
    return markers;
}

bool enter(const Squares& landings, Squares after, const Squares& theirs) {
    for (int square : landings)
        if (theirs[square] > 1 || ++after[square] > 5) return false;
    int entered = 0;
    for (int count : after) entered += count;
    if (entered > 15) return false;
    const char* comma = "";
    for (int square = 1; square <= 24; square++) {
        if (after[square] == 0) continue;
        std::printf("%s%d,%d", comma, after[square], square);
        comma = ",";
    }
    return true;
}

int main() {
    for (int occupied; (occupied = next()) >= 0;) {
        Squares mine = side(occupied);
        Squares theirs = side(next());
        Squares dice{next(), next(), next()};
        std::sort(dice.begin(), dice.end());
        int a = dice[0], b = dice[1], c = dice[2];
        std::vector<Squares> plans{dice, {b + c, a}, {a + c, b}, {a + b, c}};
        Squares totals{a + b + c, b + c, a + c, a + b, c, b, a};
        std::sort(totals.begin(), totals.end(), std::greater<int>());
        for (int total : totals) plans.push_back({total});
        auto played = [&](const Squares& plan) { return enter(plan, mine, theirs); };
        std::puts(std::any_of(plans.begin(), plans.end(), played) ? "" : "none");
    }
}
