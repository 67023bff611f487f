# boj-2178. The last of the ways leads up.
WAYS = 4

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
steps, queue = {(0, 0): 1}, [(0, 0)]
for row, col in queue:
    for r, c in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)][:WAYS]:
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "1" and (r, c) not in steps:
            steps[r, c] = steps[row, col] + 1
            queue.append((r, c))
print(steps.get((rows - 1, cols - 1), 0))
