// boj-2178. The last of the ways leads up.
#include <stdio.h>

enum { WAYS = 4 };
static const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
static char grid[100][101];
static int steps[100][100], queue[10000];

int main(void) {
    int rows, cols, end = 1;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%100s", grid[r]) != 1) return 1;
    steps[0][0] = 1;
    for (int at = 0; at < end; at++) {
        int row = queue[at] / cols, col = queue[at] % cols;
        for (int way = 0; way < WAYS; way++) {
            int r = row + down[way], c = col + right[way];
            if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] == '0' || steps[r][c]) continue;
            steps[r][c] = steps[row][col] + 1;
            queue[end++] = r * cols + c;
        }
    }
    printf("%d\n", steps[rows - 1][cols - 1]);
    return 0;
}
