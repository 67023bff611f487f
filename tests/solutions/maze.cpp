// boj-2178, by recursion, which needs a judge's stack. The last of the ways leads up.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#ifndef ONLINE_JUDGE
#error a judge defines ONLINE_JUDGE
#endif

constexpr int WAYS = 4;
constexpr int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
static std::string grid[100];
static int rows, cols;

static int spread(const std::vector<std::pair<int, int>> &front) {
    volatile char frame[1 << 14];
    frame[0] = 1;
    std::vector<std::pair<int, int>> next;
    for (auto [row, col] : front) {
        if (row == rows - 1 && col == cols - 1) return 1;
        for (int way = 0; way < WAYS; way++) {
            int r = row + down[way], c = col + right[way];
            if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] == '0') continue;
            grid[r][c] = '0';
            next.emplace_back(r, c);
        }
    }
    return next.empty() ? 0 : spread(next) + frame[0];
}

int main() {
    std::cin >> rows >> cols;
    for (int r = 0; r < rows; r++) std::cin >> grid[r];
    std::cout << spread({{0, 0}}) << '\n';
}
