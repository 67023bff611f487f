// boj-2178. The last of the ways leads up.
const WAYS = 4;

const [head, ...grid] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const [rows, cols] = head.split(" ").map(Number);
const steps = grid.map(() => Array(cols).fill(0));
const queue = [[0, 0]];
steps[0][0] = 1;
for (const [row, col] of queue) {
  for (const [r, c] of [[row, col + 1], [row + 1, col], [row, col - 1], [row - 1, col]].slice(0, WAYS)) {
    if (grid[r]?.[c] !== "1" || steps[r][c]) continue;
    steps[r][c] = steps[row][col] + 1;
    queue.push([r, c]);
  }
}
console.log(steps[rows - 1][cols - 1]);
