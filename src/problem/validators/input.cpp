// Reads an input file on standard input, and exits with VALID or INVALID.
// With `--group N`, the bounds are those of that subtask.
// Only the canonical form is valid: single spaces, LF line ends, no leading zeros.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

struct Range {
    int low, high;
    bool holds(int value) const { return low <= value && value <= high; }
};

struct Bounds {
    Range rows, cols, time;
    int max_cases;
};

// The problem's, and then each subtask's.
static const Bounds GROUPS[] = {BOUNDS};

static int line = 1;

static void require(bool condition, const char *what) {
    if (!condition) {
        std::fprintf(stderr, "line %d: expected %s\n", line, what);
        std::exit(INVALID);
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

int main(int argc, char **argv) {
    std::size_t group = 0;
    for (int at = 1; at + 1 < argc; at++) {
        if (std::string(argv[at]) == "--group") group = std::strtoul(argv[at + 1], nullptr, 10);
    }
    require(group < sizeof GROUPS / sizeof *GROUPS, "a group that exists");
    const Bounds &bounds = GROUPS[group];

    for (int cases = 0;; cases++, line++) {
        const int rows = number(' ');
        const int cols = number(' ');
        const int time = number('\n');
        if (rows == 0 && cols == 0 && time == 0) {
            require(cases > 0, "at least one case");
            require(std::getchar() == EOF, "nothing after `0 0 0`");
            return VALID;
        }
        require(cases < bounds.max_cases, "no more cases");
        require(bounds.rows.holds(rows), "N within its limits");
        require(bounds.cols.holds(cols), "M within its limits");
        require(bounds.time.holds(time), "T within its limits");
        maze(rows, cols);
    }
}
