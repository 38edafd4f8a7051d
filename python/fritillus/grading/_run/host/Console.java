package fritillus;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/** Stands in for System.console(), which is null without a terminal. Prompts are left out. */
public final class Console {
    public static final Console ONLY = new Console();
    private final BufferedReader typed = new BufferedReader(new InputStreamReader(System.in));
    private final PrintWriter shown = new PrintWriter(System.out, true);

    public String readLine(Object... prompt) {
        try {
            return typed.readLine();
        } catch (IOException error) {
            throw new java.io.IOError(error);
        }
    }

    public Console printf(String form, Object... values) {
        System.out.printf(form, values);
        return this;
    }

    public Console format(String form, Object... values) {
        return printf(form, values);
    }

    public Reader reader() {
        return typed;
    }

    public PrintWriter writer() {
        return shown;
    }

    public void flush() {
        shown.flush();
    }
}
