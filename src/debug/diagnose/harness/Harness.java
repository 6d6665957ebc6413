package tempter;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.StringTokenizer;

/**
 * Runs each trial with the program's classes loaded afresh. mod.rs has the protocol, and ../trace.rs
 * the form of the log.
 */
public final class Harness {
    private static final int FINISHED = 0;
    private static final int CRASHED = 1;
    private static final int OUT_OF_FUEL = 2;
    /** Endless recursion overflows this quickly. */
    private static final long STACK_BYTES = 1 << 19;
    private static final int FLIP = 0;
    private static final int LOGS_ALL = 1;
    private static final int MAX_NODES = 1 << 15;
    private static final int MAX_FIELDS = 5;

    public static int[] choice;
    private static boolean[] hasHad;
    private static final StringBuilder LOG = new StringBuilder();
    private static long tests;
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

    private static void burnFuel() {
        if (++used > fuel) {
            throw new Stop(OUT_OF_FUEL);
        }
    }

    private static void log(char sign, int node, String value) {
        burnFuel();
        LOG.append(sign).append(' ').append(node).append(' ').append(value).append('\n');
    }

    public static boolean test(int node, boolean value) {
        boolean result = value != (++tests == choice[FLIP]);
        int entry = 2 * node + (result ? 1 : 0);
        if (choice[LOGS_ALL] != 0 || !hasHad[entry]) {
            log(result ? 't' : 'f', node, "");
        }
        burnFuel();
        hasHad[entry] = true;
        return result;
    }

    public static void enter(int node) { log('>', node, ""); }
    public static void leave() { LOG.append("< 0\n"); }
    public static void turn(int node) { log('o', node, ""); }
    public static void step(int node) { log('s', node, ""); }
    public static int see(int node, int value) { return (int) see(node, (long) value); }
    public static long see(int node, long value) { log('n', node, Long.toString(value)); return value; }
    public static char see(int node, char value) { log('l', node, Integer.toString(value)); return value; }
    public static boolean see(int node, boolean value) { log('b', node, value ? "1" : "0"); return value; }
    public static double see(int node, double value) { return value; }

    public static <T> T see(int node, T value) {
        if (value instanceof Integer) {
            log('n', node, value.toString());
        } else if ((value instanceof int[] || value instanceof long[]) && Array.getLength(value) <= MAX_FIELDS) {
            for (int index = 0; index < Array.getLength(value); index++) {
                log('n', node, Array.getLong(value, index) + " [" + index + "]");
            }
        } else if (value != null && value.getClass().getClassLoader() instanceof Fresh) {
            for (Field field : value.getClass().getDeclaredFields()) {
                seeField(node, value, field);
            }
        }
        return value;
    }

    private static void seeField(int node, Object owner, Field field) {
        if (field.getType() == int.class && !Modifier.isStatic(field.getModifiers())) {
            try {
                field.setAccessible(true);
                log('n', node, field.getInt(owner) + " ." + field.getName());
            } catch (IllegalAccessException hidden) {
                ending = CRASHED;
            }
        }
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
    @SuppressWarnings("deprecation") // Java 17 has no other way to get a thread's id.
    private static boolean runTrial(String mainClass) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("trial");
        new Thread(group, () -> runMain(mainClass), "main", STACK_BYTES).start();
        Thread[] alive = new Thread[1];
        while (group.enumerate(alive) > 0) {
            alive[0].join(500);
            // For a loop without a clause, which burns no fuel. Asking for CPU time is slow, so it comes last.
            if (alive[0].isAlive() && ManagementFactory.getThreadMXBean().getThreadCpuTime(alive[0].getId()) > 500 * (fuel + 2_000_000)) {
                break;
            }
        }
        return group.activeCount() == 0;
    }

    public static void main(String[] unused) throws IOException, InterruptedException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (int next = System.in.read(); next >= 0; next = System.in.read()) {
            all.write(next);
        }
        String[] parts = all.toString("UTF-8").split("\n", 2);
        StringTokenizer words = new StringTokenizer(parts[0]);
        String mainClass = words.nextToken();
        fuel = Long.parseLong(words.nextToken());
        int room = Integer.parseInt(words.nextToken());
        byte[] input = parts[1].getBytes(StandardCharsets.UTF_8);
        PrintStream report = System.out;
        System.setErr(new PrintStream(new ByteArrayOutputStream()));
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> noteCrash(thrown));

        while (words.hasMoreTokens()) {
            choice = new int[MAX_NODES];
            hasHad = new boolean[2 * MAX_NODES];
            for (int settings = Integer.parseInt(words.nextToken()); settings > 0; settings--) {
                choice[Integer.parseInt(words.nextToken())] = Integer.parseInt(words.nextToken());
            }
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(output));
            LOG.setLength(0);
            used = 0;
            tests = 0;
            ending = FINISHED;
            boolean hasEnded = runTrial(mainClass);
            int length = Math.min(output.size(), room);
            byte[] log = LOG.toString().getBytes(StandardCharsets.UTF_8);
            report.print((hasEnded ? ending : OUT_OF_FUEL) + " " + used + " " + length + " " + log.length + "\n");
            report.write(output.toByteArray(), 0, length);
            report.write(log);
            report.flush();
            if (!hasEnded) {
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
