// leetcode-1631, with the site's priority queue. The last of the ways leads up.
/* global MinPriorityQueue */
const WAYS = 4;

const minimumEffortPath = function (heights) {
  const queue = new MinPriorityQueue((entry) => entry[0]);
  const isDone = heights.map((row) => row.map(() => false));
  queue.enqueue([0, 0, 0]);
  for (;;) {
    const [effort, row, col] = queue.dequeue();
    if (row === heights.length - 1 && col === heights[0].length - 1) return effort;
    if (isDone[row][col]) continue;
    isDone[row][col] = true;
    for (const [r, c] of [[row, col + 1], [row + 1, col], [row, col - 1], [row - 1, col]].slice(0, WAYS)) {
      if (isDone[r]?.[c] === false) queue.enqueue([Math.max(effort, Math.abs(heights[r][c] - heights[row][col])), r, c]);
    }
  }
};

console.log(minimumEffortPath([[1, 2]]));
