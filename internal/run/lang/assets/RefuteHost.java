import java.io.*;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.*;

/**
 * Runs a program once for each case, in one JVM. A new class loader gives each run new static
 * state. The arguments are the program's class path, its main class, and the most bytes that a
 * run may print.
 *
 * <p>The protocol is that of host.py, but nothing of stderr is passed on.
 */
public final class RefuteHost {
  /** The size of a constant pool entry, by its tag. */
  private static final int[] ENTRY_SIZES = {0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static int outputLimit;
  private static ClassLoader finder;
  private static volatile Run current;

  /** The threads of one run, and what they print. */
  private static final class Run extends ThreadGroup {
    final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    volatile int status;
    volatile boolean exited;

    Run() {
      super("run");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
      if (!exited && thread.getName().equals("main")) status = 1;
    }

    final OutputStream out = new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        if (printed.size() > outputLimit) Runtime.getRuntime().halt(1);
        if (!exited) printed.write(bytes, from, count);
      }
    };

    /** Returns a thread that is still alive, or null. */
    Thread survivor(boolean daemons) {
      Thread[] threads = new Thread[activeCount() + 1];
      for (int i = enumerate(threads) - 1; i >= 0; i--) {
        if (daemons || !threads[i].isDaemon()) return threads[i];
      }
      return null;
    }
  }

  /** The program's calls of System.exit come here. */
  public static void exit(int status) {
    if (!current.exited) current.status = status;
    current.exited = true;
    throw new Error("exit");
  }

  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (classes) {
        if (!classes.containsKey(name)) classes.put(name, read(name));
        byte[] bytes = classes.get(name);
        if (bytes == null) return RefuteHost.class.getClassLoader().loadClass(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }
  }

  private static byte[] read(String name) throws ClassNotFoundException {
    if (name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.")) return null;
    try (InputStream in = finder.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) return null;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int b; (b = in.read()) >= 0; ) bytes.write(b);
      return redirectExit(bytes.toByteArray());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Adds this class to the constant pool, and makes it the owner of System.exit. */
  private static byte[] redirectExit(byte[] file) {
    ByteBuffer b = ByteBuffer.wrap(file);
    int count = b.getChar(8), end = 10;
    int[] at = new int[count];
    for (int i = 1; i < count; i++) {
      int tag = file[at[i] = end];
      if (tag == 5 || tag == 6) i++; // a long or a double takes two slots
      end += tag == 1 ? 3 + b.getChar(end + 1) : ENTRY_SIZES[tag];
    }
    for (int entry : at) {
      if (entry != 0 && file[entry] == 10
          && nameOf(b, at, b.getChar(entry + 1)).equals("java/lang/System")
          && nameOf(b, at, b.getChar(entry + 3)).equals("exit")) {
        b.putChar(entry + 1, (char) (count + 1));
      }
    }
    byte[] name = RefuteHost.class.getName().getBytes();
    return ByteBuffer.allocate(file.length + name.length + 6).put(file, 0, end)
        .put((byte) 1).putChar((char) name.length).put(name).put((byte) 7).putChar((char) count)
        .put(file, end, file.length - end).putChar(8, (char) (count + 2)).array();
  }

  /** The name in a Class or NameAndType entry. */
  private static String nameOf(ByteBuffer b, int[] at, int index) {
    int text = at[b.getChar(at[index] + 1)];
    return new String(b.array(), text + 3, b.getChar(text + 1));
  }

  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      loadUsualClasses();
      return;
    }
    outputLimit = Integer.parseInt(args[2]);
    finder = new java.net.URLClassLoader(new java.net.URL[] {new File(args[0]).toURI().toURL()}, null);
    DataInputStream requests = new DataInputStream(new FileInputStream("/dev/fd/3"));
    DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream("/dev/fd/4")));
    while (true) {
      byte[] words = new byte[requests.readInt()];
      byte[] input = new byte[requests.readInt()];
      requests.readFully(words);
      String[] arguments = words.length == 0 ? new String[0] : new String(words).split(" ");
      requests.readFully(input);
      Run run = current = new Run();
      System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
      System.setOut(new PrintStream(run.out));
      new Thread(run, () -> {
        try {
          Method main = new Loader().loadClass(args[1]).getMethod("main", String[].class);
          main.setAccessible(true);
          main.invoke(null, (Object) arguments);
        } catch (ReflectiveOperationException e) {
          throw new Error(e);
        }
      }, "main").start();
      for (Thread thread; (thread = run.survivor(false)) != null; ) thread.join();
      if (run.survivor(true) != null) Runtime.getRuntime().halt(1); // it could print into the next run
      replies.writeInt(run.status);
      replies.writeInt(run.printed.size());
      replies.writeInt(0);
      run.printed.writeTo(replies);
      replies.flush();
    }
  }

  /** Touches what contest programs use, so that it gets into the shared class archive. */
  private static void loadUsualClasses() throws IOException {
    int n = new Scanner(new ByteArrayInputStream("4 4\n".getBytes())).nextInt();
    String line = new BufferedReader(new InputStreamReader(new ByteArrayInputStream("1 2\n".getBytes()))).readLine();
    List<Integer> list = new LinkedList<>(new ArrayDeque<>(new Stack<Integer>()));
    list.add(Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).max().getAsInt());
    list.sort((a, b) -> a - b);
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.printf("%d%n", new StringTokenizer(line + n).countTokens());
    out.flush();
  }
}
