// The frontier (plug) DP, which decides the cells in reading order. Its cost is bounded on every board.
//
// M + 1 edges can cross the frontier between the decided cells and the rest. A state says which do, in two
// bits each, and how their pieces of path are joined. Pieces cannot cross, so they nest like brackets.
// For each state, one word holds the set of lengths that its partial paths can have.
#include <cstdio>
#include <utility>
#include <vector>

typedef unsigned long long Lengths;
// A TAIL is the end of a piece that comes from the start or the door.
enum Plug { EMPTY, OPEN, CLOSE, TAIL };

static char grid[10][10];
static int n, m, t;
static std::vector<std::pair<int, Lengths>> current, next;
// For each state, its index in `next` plus one, or 0.
static unsigned short slot[1 << 18];

static bool is_open(int r, int c) { return r < n && c < m && grid[r][c] != 'X'; }
static int plug(int state, int place) { return state >> 2 * place & 3; }
static int with(int state, int place, int kind) { return (state & ~(3 << 2 * place)) | kind << 2 * place; }

// The place of the bracket that matches the one at `place`.
static int partner(int state, int place) {
    int bracket = plug(state, place);
    for (int depth = 1; depth > 0;) {
        place += bracket == OPEN ? 1 : -1;
        if (plug(state, place) == bracket) depth++;
        if (plug(state, place) == OPEN + CLOSE - bracket) depth--;
    }
    return place;
}

static void add(int state, Lengths lengths) {
    if (slot[state] == 0) {
        next.emplace_back(state, 0);
        slot[state] = next.size();
    }
    next[slot[state] - 1].second |= lengths;
}

// Decides one cell in every way that the state allows, and returns the lengths of the paths that end there.
static Lengths extend(int state, Lengths lengths, int r, int c) {
    int left = plug(state, c), top = plug(state, c + 1), rest = with(with(state, c, EMPTY), c + 1, EMPTY);
    bool below = is_open(r + 1, c), right = is_open(r, c + 1);
    if (grid[r][c] != '.') {
        // An end has one edge, so it is as if a tail came in by a side that is free.
        if (left != EMPTY && top != EMPTY) return 0;
        (left == EMPTY ? left : top) = TAIL;
    }
    if (left == EMPTY && top == EMPTY) {
        add(rest, lengths);
        if (below && right) add(with(with(rest, c, OPEN), c + 1, CLOSE), lengths << 2);
    } else if (left == EMPTY || top == EMPTY) {
        if (below) add(with(rest, c, left | top), lengths << 1);
        if (right) add(with(rest, c + 1, left | top), lengths << 1);
    } else if (left == TAIL && top == TAIL) {
        // The path is whole, so any other piece would be a stray one.
        if (rest == 0) return lengths;
    } else if (left == CLOSE && top == OPEN) {
        add(rest, lengths);
    } else if (left == TAIL || (left == OPEN && top == OPEN)) {
        add(with(rest, partner(state, c + 1), left), lengths);
    } else if (left != OPEN || top != CLOSE) {
        // To join the two ends of one piece would close a loop.
        add(with(rest, partner(state, c), top), lengths);
    }
    return 0;
}

static Lengths path_lengths() {
    Lengths whole = 0;
    current.assign(1, {0, 1});
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            // No edge leads into a wall, so a wall leaves every state as it is.
            if (!is_open(r, c)) continue;
            next.clear();
            for (const auto &entry : current) whole |= extend(entry.first, entry.second, r, c);
            current.swap(next);
            for (const auto &entry : current) slot[entry.first] = 0;
        }
        // The unused right edge of this row becomes the unused left edge of the next.
        for (auto &entry : current) entry.first <<= 2;
    }
    return whole;
}

int main() {
    while (std::scanf("%d %d %d", &n, &m, &t) == 3 && n != 0) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                if (std::scanf(" %c", &grid[r][c]) != 1) return 1;
            }
        }
        std::puts(t < n * m && (path_lengths() >> t & 1) ? "YES" : "NO");
    }
}
