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
    Range rows, cols, time, wall_percent;
    int max_cases;
};

// The problem's, and then each subtask's.
static const Bounds GROUPS[] = {BOUNDS};

enum Framing { TERMINATOR, COUNT, END_OF_FILE };

static const struct {
    char floor, wall, start, door;
} CELL = {LETTERS};

static int line = 1;

static void require(bool condition, const char *what) {
    if (!condition) {
        std::fprintf(stderr, "line %d: expected %s\n", line, what);
        std::exit(INVALID);
    }
}

// A number of up to six digits, and the character that must follow it.
static int number(char after) {
    std::string digits;
    int c = std::getchar();
    for (; c >= '0' && c <= '9' && digits.size() < 6; c = std::getchar()) {
        digits += static_cast<char>(c);
    }
    require(!digits.empty() && c == after, "numbers with single spaces");
    require(digits == "0" || digits[0] != '0', "no leading zero");
    return std::stoi(digits);
}

// Rounded to the nearest cell, with room left for the start and the door.
static int walls_of(int cells, int percent) { return std::min((cells * percent + 50) / 100, cells - 2); }

static void maze(int rows, int cols, Range wall_percent) {
    std::string cells;
    for (int row = 0; row < rows; row++) {
        line++;
        for (int col = 0; col < cols; col++) {
            const int c = std::getchar();
            require(c == CELL.floor || c == CELL.wall || c == CELL.start || c == CELL.door, "a cell");
            cells += static_cast<char>(c);
        }
        require(std::getchar() == '\n', "the end of the row");
    }
    const auto count = [&](char c) { return static_cast<int>(std::count(cells.begin(), cells.end(), c)); };
    require(count(CELL.start) == 1, "exactly one start");
    require(count(CELL.door) == 1, "exactly one door");
    const Range walls = {walls_of(rows * cols, wall_percent.low), walls_of(rows * cols, wall_percent.high)};
    require(walls.holds(count(CELL.wall)), "a number of walls within its limits");
}

static bool is_at_end() { return std::ungetc(std::getchar(), stdin) == EOF; }

static void file(Framing framing, const Bounds &bounds) {
    int promised = -1;
    if (framing == COUNT) {
        promised = number('\n');
        line++;
    }
    int cases = 0;
    for (; cases != promised && !(framing == END_OF_FILE && is_at_end()); cases++, line++) {
        const int rows = number(' ');
        const int cols = number(' ');
        const int time = number('\n');
        if (framing == TERMINATOR && rows == 0 && cols == 0 && time == 0) break;
        require(cases < bounds.max_cases, "no more cases");
        require(bounds.rows.holds(rows), "N within its limits");
        require(bounds.cols.holds(cols), "M within its limits");
        require(bounds.time.holds(time), "T within its limits");
        maze(rows, cols, bounds.wall_percent);
    }
    require(cases > 0, "at least one case");
    require(is_at_end(), "the end of the file");
}

int main(int argc, char **argv) {
    std::size_t group = 0;
    for (int at = 1; at + 1 < argc; at++) {
        if (std::string(argv[at]) == "--group") group = std::strtoul(argv[at + 1], nullptr, 10);
    }
    require(group < sizeof GROUPS / sizeof *GROUPS, "a group that exists");
    file(FRAMING, GROUPS[group]);
    return VALID;
}
