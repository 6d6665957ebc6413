#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int n, m, t, sx, sy, ex, ey, found;
char map[10][10];
int vis[10][10];
int dx[4] = {0, 0, 1, -1};
int dy[4] = {1, -1, 0, 0};

void dfs(int x, int y, int step)
{
    int i;
    if (found) return;
    if (x == ex && y == ey) {
        if (step == t) found = 1;
        return;
    }
    if (step >= t) return;
    for (i = 0; i < 4; i++) {
        int nx = x + dx[i];
        int ny = y + dy[i];
        if (nx < 1 || nx > n || ny < 1 || ny > m) continue;
        if (map[nx][ny] == 'X' || vis[nx][ny]) continue;
        vis[nx][ny] = 1;
        dfs(nx, ny, step + 1);
        vis[nx][ny] = 0;
    }
}

int main()
{
    int i, j;
    while (scanf("%d%d%d", &n, &m, &t) == 3) {
        if (n == 0) break;
        memset(vis, 0, sizeof(vis));
        found = 0;
        for (i = 1; i <= n; i++) {
            scanf("%s", map[i] + 1);
            for (j = 1; j <= m; j++) {
                if (map[i][j] == 'S') { sx = i; sy = j; }
                if (map[i][j] == 'D') { ex = i; ey = j; }
            }
        }
        vis[sx][sy] = 1;
        if ((abs(sx - ex) + abs(sy - ey) + t) % 2 == 0) dfs(sx, sy, 0);
        if (found) printf("YES\n");
        else printf("NO\n");
    }
    return 0;
}
