import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a Java program again and again in one JVM. Each run loads its classes anew, and with them its static fields.
 *
 * <p>The arguments are a folder with the files `in`, `out` and `err`, the folder of the program's classes, its main
 * class, and its own arguments. For each line of standard input there is a run, whose exit status is then printed.
 */
public final class GridproofWarm {
    /** That of the JVM's own standard output, so that the same is lost if a program does not flush. */
    private static final int OUTPUT_BUFFER = 128;

    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
    private static File classes;
    private static volatile Integer exitStatus;

    private GridproofWarm() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream replies = System.out;
        classes = new File(arguments[1]);
        System.setProperty("java.class.path", arguments[1]);
        replies.println("ready");
        while (requests.readLine() != null) {
            String[] own = Arrays.copyOfRange(arguments, 3, arguments.length);
            replies.println(runOnce(new File(arguments[0]), arguments[2], own));
        }
    }

    private static int runOnce(File folder, String mainClass, String[] arguments)
            throws IOException, InterruptedException {
        try (FileInputStream in = new FileInputStream(new File(folder, "in"));
                FileOutputStream out = new FileOutputStream(new File(folder, "out"));
                FileOutputStream err = new FileOutputStream(new File(folder, "err"))) {
            System.setIn(new BufferedInputStream(in));
            System.setOut(new PrintStream(new BufferedOutputStream(out, OUTPUT_BUFFER), true, "UTF-8"));
            System.setErr(new PrintStream(err, true, "UTF-8"));
            exitStatus = null;
            Program program = new Program(mainClass, arguments);
            program.start();
            program.join();
            // A program may leave its work to a thread with a larger stack.
            for (Thread other = otherThread(); other != null; other = otherThread()) {
                other.join();
            }
            return exitStatus != null ? exitStatus : program.status;
        }
    }

    private static Thread otherThread() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    /** It takes the place of `System.exit`. Whatever the program does on its way out goes unseen. */
    public static void exit(int status) {
        if (exitStatus == null) {
            exitStatus = status;
        }
        System.out.close();
        System.err.close();
        throw new Error("the program has ended");
    }

    private static final class Program extends Thread {
        private final String mainClass;
        private final String[] arguments;
        private int status = 1;

        Program(String mainClass, String[] arguments) {
            super("main");
            this.mainClass = mainClass;
            this.arguments = arguments;
        }

        @Override
        public void run() {
            try {
                Method main = new FreshLoader().loadClass(mainClass).getMethod("main", String[].class);
                if (Modifier.isStatic(main.getModifiers())) {
                    main.setAccessible(true);
                    main.invoke(null, (Object) arguments);
                    status = 0;
                }
            } catch (InvocationTargetException thrown) {
                thrown.getCause().printStackTrace();
            } catch (ReflectiveOperationException | LinkageError failure) {
                failure.printStackTrace();
            }
        }
    }

    private static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(ClassLoader.getSystemClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file = classFile(name);
            return defineClass(name, file, 0, file.length);
        }
    }

    private static synchronized byte[] classFile(String name) throws ClassNotFoundException {
        try {
            if (!CLASS_FILES.containsKey(name)) {
                File path = new File(classes, name.replace('.', '/') + ".class");
                CLASS_FILES.put(name, new ConstantPool(Files.readAllBytes(path.toPath())).withOurExit());
            }
            return CLASS_FILES.get(name);
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
    }

    /** The table of names at the start of a class file; see chapter 4.4 of the JVM's specification. */
    private static final class ConstantPool {
        private static final int COUNT_AT = 8;
        private static final int TEXT = 1;
        private static final int LONG = 5;
        private static final int DOUBLE = 6;
        private static final int CLASS = 7;
        private static final int METHOD = 10;
        /** The bytes that follow each tag. A text has those of its own besides. */
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        private final ByteBuffer file;
        /** Where each entry starts. They are numbered from 1. */
        private final List<Integer> starts = new ArrayList<>();
        private int end = COUNT_AT + 2;

        ConstantPool(byte[] bytes) {
            file = ByteBuffer.wrap(bytes);
            starts.add(0);
            while (starts.size() < file.getChar(COUNT_AT)) {
                int tag = file.get(end);
                starts.add(end);
                if (tag == LONG || tag == DOUBLE) {
                    starts.add(end);
                }
                end += 1 + SIZES[tag] + (tag == TEXT ? file.getChar(end + 1) : 0);
            }
        }

        /** The class file, with each call of `System.exit` turned into one of `GridproofWarm.exit`. */
        byte[] withOurExit() throws IOException {
            int ourName = starts.size();
            int ourClass = ourName + 1;
            for (int start : starts.subList(1, starts.size())) {
                if (file.get(start) == METHOD
                        && nameOf(file.getChar(start + 1)).equals("java/lang/System")
                        && nameOf(file.getChar(start + 3)).equals("exit")) {
                    file.putChar(start + 1, (char) ourClass);
                }
            }
            file.putChar(COUNT_AT, (char) (ourClass + 1));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream changed = new DataOutputStream(bytes);
            changed.write(file.array(), 0, end);
            changed.writeByte(TEXT);
            changed.writeUTF(GridproofWarm.class.getName());
            changed.writeByte(CLASS);
            changed.writeShort(ourName);
            changed.write(file.array(), end, file.capacity() - end);
            return bytes.toByteArray();
        }

        /** The entry of a class, and that of a method's name and type, both begin with the number of a text. */
        private String nameOf(int entry) {
            int text = starts.get(file.getChar(starts.get(entry) + 1));
            return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
        }
    }
}
