import java.util.Scanner;

public class Solution {
    /** Returns the answer for one board. mine[square] and theirs[square] count markers. */
    static String choose(int[] mine, int[] theirs, int[] dice) {
        // Write your solution here.
        return "none";
    }

    static int[] readSide(Scanner in) {
        int[] markers = new int[25];
        for (int squares = in.nextInt(); squares > 0; squares--) {
            int count = in.nextInt();
            markers[in.nextInt()] = count;
        }
        return markers;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in).useDelimiter("[,\\s]+");
        while (in.hasNextInt()) {
            int[] mine = readSide(in);
            int[] theirs = readSide(in);
            int[] dice = {in.nextInt(), in.nextInt(), in.nextInt()};
            System.out.println(choose(mine, theirs, dice));
        }
    }
}
