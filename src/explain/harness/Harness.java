package tempter;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a switched program once for each edit, with its classes loaded afresh. The protocol is
 * described in ../trial.rs.
 */
public final class Harness {
    private static final int FINISHED = 0;
    private static final int CRASHED = 1;
    private static final int OUT_OF_FUEL = 2;
    /** Endless recursion overflows this quickly. */
    private static final long STACK_BYTES = 1 << 19;

    public static int edit;
    private static long fuel;
    private static long used;
    private static volatile int ending;

    private Harness() {}

    /** Ends a trial, past any handler of exceptions. */
    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop(int why) {
            super(null, null, false, false);
            ending = why;
        }
    }

    private static final class Fresh extends ClassLoader {
        Fresh() {
            super(Harness.class.getClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Harness.class.getName())) {
                return Harness.class;
            }
            try {
                byte[] bytes = Files.readAllBytes(Paths.get(name.replace('.', '/') + ".class"));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
    }

    public static boolean among(int low, int high) {
        if (++used > fuel) {
            throw new Stop(OUT_OF_FUEL);
        }
        return low <= edit && edit <= high;
    }

    /** Stands in for System.exit. */
    public static void exit(int code) {
        throw new Stop(code == 0 ? FINISHED : CRASHED);
    }

    private static void runMain(String mainClass) {
        try {
            Method main = new Fresh().loadClass(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            noteCrash(thrown.getCause());
        } catch (ReflectiveOperationException unloadable) {
            ending = CRASHED;
        }
    }

    private static void noteCrash(Throwable thrown) {
        if (!(thrown instanceof Stop)) {
            ending = CRASHED;
        }
    }

    /** Waits for the program's own threads too. False if one of them does not end. */
    private static boolean runTrial(String mainClass) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("trial");
        new Thread(group, () -> runMain(mainClass), "main", STACK_BYTES).start();
        long deadline = System.currentTimeMillis() + 1000 + fuel / 2000;
        Thread[] alive = new Thread[1];
        while (group.enumerate(alive) > 0 && System.currentTimeMillis() < deadline) {
            alive[0].join(100);
        }
        return group.activeCount() == 0;
    }

    public static void main(String[] unused) throws IOException, InterruptedException {
        String mainClass = Files.readAllLines(Paths.get("main-class.txt")).get(0);
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int next = System.in.read(); next >= 0; next = System.in.read()) {
            all.write(next);
        }
        String[] parts = all.toString("US-ASCII").split("\n", 2);
        List<Long> header = new ArrayList<>();
        for (String word : parts[0].split(" ")) {
            header.add(Long.parseLong(word));
        }
        fuel = header.get(0);
        byte[] input = parts[1].getBytes(StandardCharsets.US_ASCII);
        PrintStream report = System.out;
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> noteCrash(thrown));

        for (long number : header.subList(2, header.size())) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(output));
            edit = (int) number;
            used = 0;
            ending = FINISHED;
            boolean hasEnded = runTrial(mainClass);
            int length = (int) Math.min(output.size(), header.get(1));
            report.print((hasEnded ? ending : OUT_OF_FUEL) + " " + used + " " + length + "\n");
            report.write(output.toByteArray(), 0, length);
            report.flush();
            if (!hasEnded) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
