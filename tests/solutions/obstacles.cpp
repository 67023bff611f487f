// leetcode-1293, which relies on the site's headers. The last of the ways leads up.
#define string not_a_type
constexpr int WAYS = 4;

class Solution {
public:
    int shortestPath(vector<vector<int>> &grid, int k) {
        const int rows = grid.size(), cols = grid[0].size(), down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
        vector<vector<int>> most(rows, vector<int>(cols, -1));
        for (queue<array<int, 4>> waiting({{0, 0, k, 0}}); !waiting.empty(); waiting.pop()) {
            auto [row, col, spare, steps] = waiting.front();
            cout << "at " << row << ' ' << col << '\n';
            if (row == rows - 1 && col == cols - 1) return steps;
            for (int way = 0; way < WAYS; way++) {
                int r = row + down[way], c = col + right[way];
                if (r < 0 || c < 0 || r >= rows || c >= cols || spare - grid[r][c] <= most[r][c]) continue;
                waiting.push({r, c, most[r][c] = spare - grid[r][c], steps + 1});
            }
        }
        return -1;
    }
};
