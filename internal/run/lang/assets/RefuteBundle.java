package refute;

import java.io.*;
import java.lang.reflect.Method;

/** Runs the copy of a program that the file refute-choice names after its time limit. See bundle.go. */
public final class RefuteBundle {
  private static final int ROUNDS_PER_CHECK = 1024;

  private static long deadline;
  private static int rounds;

  public static void main(String[] args) throws Exception {
    long microseconds;
    String mainClass;
    try (BufferedReader choice = new BufferedReader(new FileReader("refute-choice"))) {
      microseconds = Long.parseLong(choice.readLine());
      mainClass = choice.readLine();
    }
    Method main = Class.forName(mainClass).getMethod("main", String[].class);
    main.setAccessible(true);
    deadline = System.nanoTime() + microseconds * 1000;
    main.invoke(null, (Object) args);
  }

  /** Each loop of a copy calls this on each round. */
  public static boolean hasTime() {
    if (++rounds % ROUNDS_PER_CHECK == 0 && deadline != 0 && System.nanoTime() > deadline) {
      rounds--; // so that it throws again if the program catches this
      throw new Error("out of time");
    }
    return true;
  }
}
