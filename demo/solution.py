"""A solution to `keys` with a common mistake. `gridproof judge keys demo/solution.py` finds it."""

from collections import deque


def fewest_steps(grid: list[str]) -> int:
    maze = {(r, c): tile for r, row in enumerate(grid) for c, tile in enumerate(row) if tile != "#"}
    start = next(cell for cell in maze if maze[cell] == "0")
    queue = deque([(start, "", 0)])
    seen = {start}
    while queue:
        (r, c), keys, steps = queue.popleft()
        if maze[r, c] == "1":
            return steps
        for cell in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            if cell not in maze or cell in seen:
                continue
            tile = maze[cell]
            if tile.isupper() and tile.lower() not in keys:
                continue
            seen.add(cell)
            queue.append((cell, keys + tile if tile.islower() else keys, steps + 1))
    return -1


rows, _ = map(int, input().split())
print(fewest_steps([input() for _ in range(rows)]))
