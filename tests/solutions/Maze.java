// boj-2178. The last of the ways leads up.
package practice.search;

import java.util.ArrayDeque;
import java.util.Scanner;

public class Maze {
    static final int WAYS = 4;
    static final int[] DOWN = {0, 1, 0, -1};
    static final int[] RIGHT = {1, 0, -1, 0};

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt();
        int cols = in.nextInt();
        String[] grid = new String[rows];
        for (int r = 0; r < rows; r++) grid[r] = in.next();
        int[][] steps = new int[rows][cols];
        steps[0][0] = 1;
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int[] at = {0, 0}; at != null; at = queue.poll()) {
            for (int way = 0; way < WAYS; way++) {
                int r = at[0] + DOWN[way];
                int c = at[1] + RIGHT[way];
                if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r].charAt(c) == '0' || steps[r][c] > 0) continue;
                steps[r][c] = steps[at[0]][at[1]] + 1;
                queue.add(new int[] {r, c});
            }
        }
        System.out.println(steps[rows - 1][cols - 1]);
    }
}
