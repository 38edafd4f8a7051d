import java.util.Arrays;
import java.util.Scanner;

/** A right solution to LCR. */
public class Lcr {
    static void play(int players, String rolls) {
        int[] chips = new int[players];
        Arrays.fill(chips, 3);
        int seat = 0;
        int used = 0;
        while (holders(chips) > 1 && used + Math.min(3, chips[seat]) <= rolls.length()) {
            for (int dice = Math.min(3, chips[seat]); dice > 0; dice--) {
                char face = rolls.charAt(used++);
                chips[seat] -= face == '.' ? 0 : 1;
                chips[(seat + 1) % players] += face == 'L' ? 1 : 0;
                chips[(seat + players - 1) % players] += face == 'R' ? 1 : 0;
            }
            do {
                seat = (seat + 1) % players;
            } while (chips[seat] == 0);
        }
        String mark = holders(chips) == 1 ? "(W)" : "(*)";
        for (int i = 0; i < players; i++) {
            System.out.println("Player " + (i + 1) + ":" + chips[i] + (i == seat ? mark : ""));
        }
        System.out.println("Center:" + (3 * players - Arrays.stream(chips).sum()));
    }

    static int holders(int[] chips) {
        int count = 0;
        for (int held : chips) {
            count += held > 0 ? 1 : 0;
        }
        return count;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int game = 0;
        for (int players = in.nextInt(); players != 0; players = in.nextInt()) {
            System.out.println((game++ > 0 ? "\nGame " : "Game ") + game + ":");
            play(players, in.next());
        }
    }
}
