import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;
import java.util.StringTokenizer;

/** Uses what solutions use, so that the JVM lists those classes. */
public final class WarmUp {
    private WarmUp() {}

    public static void main(String[] words) throws IOException {
        Scanner scanner = new Scanner("2 S.\n");
        ArrayDeque<String> queue = new ArrayDeque<>();
        queue.add(scanner.nextInt() + scanner.next() + scanner.nextLine() + new Scanner(System.in).hasNext());
        queue.add(new BufferedReader(new InputStreamReader(System.in)).readLine() + new StringTokenizer("a").nextToken());
        int sum = Arrays.stream("1 2".split("\\s+")).mapToInt(Integer::parseInt).sum();
        PrintWriter out = new PrintWriter(System.out);
        out.printf("%d %s%n", sum + new StreamTokenizer(new StringReader("1")).nextToken(), queue);
        out.flush();
    }
}
