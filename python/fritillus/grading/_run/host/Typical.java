import java.io.*;
import java.util.*;
import java.util.stream.*;

/** Uses what students' programs use, so that compiling and running it lists those classes. */
public class Typical {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        List<Integer> numbers = new ArrayList<>(List.of(in.nextInt()));
        for (String word : in.next().trim().split(",\\s*")) numbers.add(Integer.parseInt(word));
        in.nextLine();
        numbers.sort((a, b) -> a - b);
        Map<Integer, Integer> counts = new TreeMap<>();
        numbers.forEach(number -> counts.merge(number, 1, Integer::sum));
        int[] all = numbers.stream().mapToInt(number -> number).sorted().toArray();
        String joined = Stream.of("a").map(String::trim).collect(Collectors.joining(", "));
        System.out.printf("%d %s%n", Arrays.stream(all).sum(), joined + counts + in.hasNext());
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
                BufferedReader file = new BufferedReader(new FileReader("Typical.java"))) {
            out.println(new StringTokenizer(file.readLine()).nextToken());
        }
    }
}
