package fritillus;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Starts the class that is named with one line for each read of System.in. No pipe can do that,
 * since Java's readers also take whatever is available at once.
 */
public final class Keyboard extends InputStream {
    private final InputStream typed = new BufferedInputStream(System.in);

    @Override
    public int read() throws IOException {
        return typed.read();
    }

    @Override
    public int read(byte[] into, int start, int room) throws IOException {
        int count = 0;
        for (int key = 0; count < room && key != '\n'; into[start + count++] = (byte) key) {
            if ((key = typed.read()) < 0) return count == 0 ? -1 : count;
        }
        return count;
    }

    public static void main(String[] args) throws Throwable {
        System.setIn(new Keyboard());
        Class<?> program = Class.forName(args[0]);
        Method main;
        Object[] arguments = {java.util.Arrays.copyOfRange(args, 1, args.length)};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            main = program.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> plain = program.getDeclaredConstructor();
                plain.setAccessible(true);
                instance = plain.newInstance();
            }
            main.invoke(instance, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
