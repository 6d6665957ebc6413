// The pruned DFS: the textbook's cuts, and a flood fill that counts the cells of each colour.
#include <cstdio>
#include <cstdlib>

static const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
static char grid[10][10];
static int n, m, t, door_r, door_c;

static bool is_free(int r, int c) { return r >= 0 && r < n && c >= 0 && c < m && grid[r][c] != 'X'; }

static void fill(int r, int c, bool reached[8][8], int of_colour[2]) {
    for (int d = 0; d < 4; d++) {
        int nr = r + DR[d], nc = c + DC[d];
        if (!is_free(nr, nc) || reached[nr][nc]) continue;
        reached[nr][nc] = true;
        of_colour[(nr + nc) % 2]++;
        fill(nr, nc, reached, of_colour);
    }
}

// Steps alternate between the colours, beginning with the one that the dog is not on.
static bool has_room(int r, int c, int left) {
    bool reached[8][8] = {};
    int of_colour[2] = {0, 0}, own = (r + c) % 2;
    fill(r, c, reached, of_colour);
    return reached[door_r][door_c] && of_colour[own] >= left / 2 && of_colour[1 - own] >= (left + 1) / 2;
}

static bool search(int r, int c, int left) {
    if (r == door_r && c == door_c) return left == 0;
    if (std::abs(r - door_r) + std::abs(c - door_c) > left || !has_room(r, c, left)) return false;
    for (int d = 0; d < 4; d++) {
        int nr = r + DR[d], nc = c + DC[d];
        if (!is_free(nr, nc)) continue;
        grid[nr][nc] = 'X';
        if (search(nr, nc, left - 1)) return true;
        grid[nr][nc] = '.';
    }
    return false;
}

int main() {
    while (std::scanf("%d %d %d", &n, &m, &t) == 3 && n != 0) {
        int start_r = 0, start_c = 0, open = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                if (std::scanf(" %c", &grid[r][c]) != 1) return 1;
                if (grid[r][c] == 'S') start_r = r, start_c = c;
                if (grid[r][c] == 'D') door_r = r, door_c = c;
                if (grid[r][c] != 'X') open++;
            }
        }
        grid[start_r][start_c] = 'X';
        bool parity = (start_r + start_c + door_r + door_c + t) % 2 == 0;
        std::puts(parity && t < open && search(start_r, start_c, t) ? "YES" : "NO");
    }
}
