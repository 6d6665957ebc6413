// Wrong: the start is not marked, so the dog can enter it again.
#include <stdio.h>
#include <stdlib.h>

static const int DR[4] = {-1, 1, 0, 0}, DC[4] = {0, 0, -1, 1};
static char grid[10][10];
static int n, m, t, door_r, door_c;

static int search(int r, int c, int left) {
    if (r == door_r && c == door_c) return left == 0;
    if (abs(r - door_r) + abs(c - door_c) > left) return 0;
    for (int d = 0; d < 4; d++) {
        int nr = r + DR[d], nc = c + DC[d];
        if (nr < 0 || nr >= n || nc < 0 || nc >= m || grid[nr][nc] == 'X') continue;
        grid[nr][nc] = 'X';
        if (search(nr, nc, left - 1)) return 1;
        grid[nr][nc] = '.';
    }
    return 0;
}

int main(void) {
    while (scanf("%d %d %d", &n, &m, &t) == 3 && n != 0) {
        int start_r = 0, start_c = 0, open = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                if (scanf(" %c", &grid[r][c]) != 1) return 1;
                if (grid[r][c] == 'S') start_r = r, start_c = c;
                if (grid[r][c] == 'D') door_r = r, door_c = c;
                if (grid[r][c] != 'X') open++;
            }
        }
        int parity = (start_r + start_c + door_r + door_c + t) % 2 == 0;
        puts(parity && t <= open && search(start_r, start_c, t) ? "YES" : "NO");
    }
    return 0;
}
