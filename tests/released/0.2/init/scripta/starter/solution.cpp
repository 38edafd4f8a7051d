#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// Returns the answer for one board. mine[square] and theirs[square] count markers.
std::string choose(std::vector<int> mine, std::vector<int> theirs, std::vector<int> dice) {
    // Write your solution here.
    return "none";
}

std::vector<int> read_side(std::istream& numbers) {
    std::vector<int> markers(25);
    int squares, count, square;
    numbers >> squares;
    while (squares-- > 0 && numbers >> count >> square) {
        markers[square] = count;
    }
    return markers;
}

int main() {
    std::string line;
    while (std::getline(std::cin, line)) {
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream numbers(line);
        std::vector<int> mine = read_side(numbers);
        std::vector<int> theirs = read_side(numbers);
        std::vector<int> dice(3);
        numbers >> dice[0] >> dice[1] >> dice[2];
        std::cout << choose(mine, theirs, dice) << "\n";
    }
}
