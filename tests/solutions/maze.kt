// boj-2178. The last of the ways leads up.
package practice

const val WAYS = 4

fun main() {
    val (rows, cols) = readln().split(" ").map { it.toInt() }
    val grid = List(rows) { readln() }
    val steps = mutableMapOf((0 to 0) to 1)
    val queue = ArrayDeque(steps.keys)
    while (queue.isNotEmpty()) {
        val at = queue.removeFirst()
        for ((down, right) in listOf(0 to 1, 1 to 0, 0 to -1, -1 to 0).take(WAYS)) {
            val next = at.first + down to at.second + right
            if (grid.getOrNull(next.first)?.getOrNull(next.second) == '1' && next !in steps) {
                steps[next] = steps.getValue(at) + 1
                queue.add(next)
            }
        }
    }
    println(steps[rows - 1 to cols - 1] ?: 0)
}
