// programmers-67259. Its static field is not reset, as Programmers starts anew for each test.
import java.util.ArrayDeque;

class Solution {
    static final int WAYS = 4;
    static final int[] DOWN = {0, 1, 0, -1};
    static final int[] RIGHT = {1, 0, -1, 0};
    static int best = Integer.MAX_VALUE;

    public int solution(int[][] board) {
        int side = board.length;
        int[][][] price = new int[side][side][WAYS];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int[] at = {0, 0, -1, 0}; at != null; at = queue.poll()) {
            if (at[0] == side - 1 && at[1] == side - 1) best = Math.min(best, at[3]);
            for (int way = 0; way < WAYS; way++) {
                int r = at[0] + DOWN[way];
                int c = at[1] + RIGHT[way];
                int paid = at[3] + (at[2] < 0 || at[2] == way ? 100 : 600);
                if (r < 0 || c < 0 || r >= side || c >= side || board[r][c] == 1) continue;
                if (price[r][c][way] > 0 && price[r][c][way] <= paid) continue;
                price[r][c][way] = paid;
                queue.add(new int[] {r, c, way, paid});
            }
        }
        System.out.print("the best is " + best);
        return best;
    }
}
