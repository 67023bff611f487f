# programmers-159993. The last of the ways leads up.
WAYS = 4
legs = []


def solution(maps):
    tiles = {(r, c): tile for r, row in enumerate(maps) for c, tile in enumerate(row) if tile != "X"}
    places = {tile: place for place, tile in tiles.items()}
    for start, goal in ("SL", "LE"):
        steps, queue = {places[start]: 0}, [places[start]]
        for row, col in queue:
            for place in [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)][:WAYS]:
                if place in tiles and place not in steps:
                    steps[place] = steps[row, col] + 1
                    queue.append(place)
        legs.append(steps.get(places[goal]))
    print("legs", legs)
    return -1 if None in legs else sum(legs)
