package fritillus;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/**
 * Stands in for System.console(), which is null without a terminal, and for JOptionPane's dialogs.
 * Prompts are left out.
 */
public final class Console {
    public static final Console ONLY = new Console();
    public static final int YES_OPTION = 0, NO_OPTION = 1, YES_NO_OPTION = 0, PLAIN_MESSAGE = -1;
    public static final int ERROR_MESSAGE = 0, INFORMATION_MESSAGE = 1, WARNING_MESSAGE = 2;
    public static final int QUESTION_MESSAGE = 3;
    private final BufferedReader typed = new BufferedReader(new InputStreamReader(System.in));
    private final PrintWriter shown = new PrintWriter(System.out, true);

    public static String showInputDialog(Object first, Object... rest) {
        return ONLY.readLine();
    }

    public static void showMessageDialog(Object parent, Object message, Object... rest) {
        System.out.println(message);
    }

    public static int showConfirmDialog(Object parent, Object... rest) {
        return NO_OPTION;
    }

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
