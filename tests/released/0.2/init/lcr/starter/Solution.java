import java.util.Scanner;

public class Solution {
    /** Prints the lines for one game, from "Player 1:..." to "Center:...". */
    static void play(int players, String rolls) {
        // Write your solution here.
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int game = 1; ; game++) {
            int players = in.nextInt();
            if (players == 0) {
                break;
            }
            if (game > 1) {
                System.out.println();
            }
            System.out.println("Game " + game + ":");
            play(players, in.next());
        }
    }
}
