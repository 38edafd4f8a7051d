#include <iostream>
#include <string>

// Prints the lines for one game, from "Player 1:..." to "Center:...".
void play(int players, const std::string& rolls) {
    // Write your solution here.
}

int main() {
    int players;
    std::string rolls;
    for (int game = 1; std::cin >> players && players != 0 && std::cin >> rolls; game++) {
        if (game > 1) {
            std::cout << "\n";
        }
        std::cout << "Game " << game << ":\n";
        play(players, rolls);
    }
}
