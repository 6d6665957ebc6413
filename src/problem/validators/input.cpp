// Reads an input file on standard input, and exits with 42 if it is valid and 43 if it is not.
// Only the canonical form is valid: single spaces, LF line ends, no leading zeros.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

static int line = 1;

static void require(bool condition, const char *what) {
    if (!condition) {
        std::fprintf(stderr, "line %d: expected %s\n", line, what);
        std::exit(43);
    }
}

// A number under 1000, and the character that must follow it.
static int number(char after) {
    std::string digits;
    int c = std::getchar();
    for (; c >= '0' && c <= '9' && digits.size() < 3; c = std::getchar()) {
        digits += static_cast<char>(c);
    }
    require(!digits.empty() && c == after, "`N M T` with single spaces");
    require(digits == "0" || digits[0] != '0', "no leading zero");
    return std::stoi(digits);
}

static void maze(int rows, int cols) {
    std::string cells;
    for (int row = 0; row < rows; row++) {
        line++;
        for (int col = 0; col < cols; col++) {
            const int c = std::getchar();
            require(c == '.' || c == 'X' || c == 'S' || c == 'D', "one of `.`, `X`, `S` and `D`");
            cells += static_cast<char>(c);
        }
        require(std::getchar() == '\n', "the end of the row");
    }
    require(std::count(cells.begin(), cells.end(), 'S') == 1, "exactly one `S`");
    require(std::count(cells.begin(), cells.end(), 'D') == 1, "exactly one `D`");
}

int main() {
    for (int cases = 0;; cases++, line++) {
        const int rows = number(' ');
        const int cols = number(' ');
        const int time = number('\n');
        if (rows == 0 && cols == 0 && time == 0) {
            require(cases > 0, "at least one case");
            require(std::getchar() == EOF, "nothing after `0 0 0`");
            return 42;
        }
        require(cases < MAX_CASES, "no more cases");
        require(rows >= MIN_SIDE && rows <= MAX_SIDE, "N within its limits");
        require(cols >= MIN_SIDE && cols <= MAX_SIDE, "M within its limits");
        require(time >= MIN_TIME && time <= MAX_TIME, "T within its limits");
        maze(rows, cols);
    }
}
