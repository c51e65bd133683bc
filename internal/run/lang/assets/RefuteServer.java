import com.sun.management.OperatingSystemMXBean;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.*;

/**
 * Runs a program once for each case, in one JVM. A new class loader gives each run new static
 * state. The arguments are the program's class path, its main class, and the most bytes that a
 * run may print. Without arguments it only loads classes, for the shared class archive.
 *
 * <p>The protocol is that of forkserver.py, but nothing of stderr is passed on.
 */
public final class RefuteServer {
  private static final String REQUESTS = "/dev/fd/3";
  private static final String REPLIES = "/dev/fd/4";
  private static final String MAIN_THREAD = "main";
  /** The exit status of a JVM whose main method throws. */
  private static final int CRASHED = 1;
  /** A JVM's own System.out holds back so many single bytes, and nothing flushes them at its exit. */
  private static final int STDOUT_BUFFER_BYTES = 128;
  /** The CPU time of a process may be counted in steps this long. */
  private static final long TICK_NANOS = 10_000_000;

  private static final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  /** The program's class files by name, and null for a class that is not the program's. */
  private static final Map<String, byte[]> classes = new HashMap<>();
  /** Finds files on the program's class path. It loads no class. */
  private static ClassLoader finder;
  private static int outputLimit;
  private static volatile Run current;

  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      loadUsualClasses();
      return;
    }
    URL classPath = new File(args[0]).toURI().toURL();
    String mainClass = args[1];
    outputLimit = Integer.parseInt(args[2]);
    finder = new URLClassLoader(new URL[] {classPath}, null);

    DataInputStream requests = new DataInputStream(new FileInputStream(REQUESTS));
    DataOutputStream replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(REPLIES)));
    while (true) { // until the requests end, and reading throws
      byte[] words = new byte[requests.readInt()];
      byte[] input = new byte[requests.readInt()];
      requests.readFully(words);
      requests.readFully(input);
      String[] arguments = words.length == 0 ? new String[0] : new String(words).split(" ");

      long started = System.nanoTime();
      long cpuBefore = system.getProcessCpuTime();
      Run run = runOnce(mainClass, arguments, input);
      // The wall time is finer than the CPU time, but it grows on a busy machine.
      long nanos = Math.min(System.nanoTime() - started, system.getProcessCpuTime() - cpuBefore + TICK_NANOS);

      replies.writeInt(run.status);
      replies.writeInt((int) (nanos / 1000));
      replies.writeInt(0); // the peak memory, which is not known of one run
      replies.writeInt(run.printed.size());
      replies.writeInt(0); // the length of stderr
      run.printed.writeTo(replies);
      replies.flush();
    }
  }

  /** Returns when a JVM would exit: once all threads but the daemons have ended. */
  private static Run runOnce(String mainClass, String[] arguments, byte[] input) throws InterruptedException {
    Run run = new Run();
    current = run;
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
    System.setOut(new PrintStream(new BufferedOutputStream(run.out, STDOUT_BUFFER_BYTES), true));
    new Thread(run, () -> callMain(mainClass, arguments), MAIN_THREAD).start();
    for (Thread thread = run.awaitedThread(); thread != null; thread = run.awaitedThread()) {
      thread.join();
    }
    if (run.liveThreads().length > 0) giveUp(); // a daemon could print into the next run
    return run;
  }

  private static void callMain(String mainClass, String[] arguments) {
    try {
      Method main = new Loader().loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) arguments);
    } catch (ReflectiveOperationException e) {
      throw new Error(e);
    }
  }

  /** Ends the server without a reply. The case is then run in a JVM of its own. */
  private static void giveUp() {
    Runtime.getRuntime().halt(1);
  }

  /** The program's calls of System.exit come here. */
  public static void exit(int status) {
    if (!current.exited) current.status = status;
    current.exited = true;
    throw new Error("exit");
  }

  /** The threads of one run, and what they print. */
  private static final class Run extends ThreadGroup {
    final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    volatile int status;
    volatile boolean exited;

    final OutputStream out = new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        if (printed.size() > outputLimit) giveUp();
        if (!exited) printed.write(bytes, from, count);
      }
    };

    Run() {
      super("run");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
      if (!exited && thread.getName().equals(MAIN_THREAD)) status = CRASHED;
    }

    Thread[] liveThreads() {
      Thread[] threads = new Thread[activeCount() + 1]; // one may have started since the count
      int count = enumerate(threads);
      return Arrays.copyOf(threads, count);
    }

    /** Returns a live thread that is no daemon, or null. */
    Thread awaitedThread() {
      for (Thread thread : liveThreads()) {
        if (!thread.isDaemon()) return thread;
      }
      return null;
    }
  }

  /** Defines the program's classes anew, and leaves all others to the server's loader. */
  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      synchronized (classes) {
        if (!classes.containsKey(name)) classes.put(name, readClass(name));
        byte[] bytes = classes.get(name);
        if (bytes == null) return RefuteServer.class.getClassLoader().loadClass(name);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
      }
    }
  }

  /** Returns null for a class that is not the program's. */
  private static byte[] readClass(String name) throws ClassNotFoundException {
    if (name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.")) return null;
    try (InputStream in = finder.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (in == null) return null;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int b = in.read(); b >= 0; b = in.read()) {
        bytes.write(b);
      }
      return new ClassFile(bytes.toByteArray()).withExitRedirected();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /**
   * As much of a class file as it takes to redirect a call: the constant pool (JVMS 4.4). Its
   * entries count from 1. Each is a tag of one byte and then its fields. Indexes and lengths
   * have 16 bits, and are read as chars.
   *
   * <pre>
   *   file         magic, version, count, entries, the rest
   *   Methodref    tag, index of a Class, index of a NameAndType
   *   Class        tag, index of its name
   *   NameAndType  tag, index of its name, index of its type
   *   Utf8         tag, length, bytes
   * </pre>
   */
  private static final class ClassFile {
    // Places in the file.
    static final int COUNT_AT = 8;
    static final int ENTRIES_AT = 10;

    // Places in an entry, and the sizes of the two that are added.
    static final int FIRST_FIELD = 1;
    static final int SECOND_FIELD = 3;
    static final int UTF8_HEADER_SIZE = 3;
    static final int CLASS_SIZE = 3;

    // The tags.
    static final byte UTF8 = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8;
    static final byte FIELDREF = 9, METHODREF = 10, INTERFACE_METHODREF = 11, NAME_AND_TYPE = 12;
    static final byte METHOD_HANDLE = 15, METHOD_TYPE = 16, DYNAMIC = 17, INVOKE_DYNAMIC = 18;
    static final byte MODULE = 19, PACKAGE = 20;

    /** The start of an index that has no entry. */
    static final int NOWHERE = 0;

    final ByteBuffer file;
    /** Where each entry starts, by its index. */
    final int[] starts;
    final int endOfPool;

    ClassFile(byte[] bytes) {
      file = ByteBuffer.wrap(bytes);
      starts = new int[file.getChar(COUNT_AT)];
      int at = ENTRIES_AT;
      for (int index = 1; index < starts.length; index++) {
        starts[index] = at;
        byte tag = file.get(at);
        if (tag == LONG || tag == DOUBLE) index++; // it takes two indexes
        at += sizeOfEntry(at);
      }
      endOfPool = at;
    }

    int sizeOfEntry(int at) {
      switch (file.get(at)) {
        case UTF8:
          return UTF8_HEADER_SIZE + file.getChar(at + FIRST_FIELD);
        case CLASS: case STRING: case METHOD_TYPE: case MODULE: case PACKAGE:
          return 1 + Character.BYTES;
        case METHOD_HANDLE:
          return 1 + Byte.BYTES + Character.BYTES;
        case FIELDREF: case METHODREF: case INTERFACE_METHODREF: case NAME_AND_TYPE: case DYNAMIC: case INVOKE_DYNAMIC:
          return 1 + 2 * Character.BYTES;
        case INTEGER: case FLOAT:
          return 1 + Integer.BYTES;
        case LONG: case DOUBLE:
          return 1 + Long.BYTES;
        default:
          throw new ClassFormatError("an unknown kind of constant");
      }
    }

    /** Adds RefuteServer to the end of the pool, and makes it the owner of System.exit. */
    byte[] withExitRedirected() {
      int nameIndex = starts.length;
      int classIndex = nameIndex + 1;
      for (int at : starts) {
        if (at != NOWHERE && isSystemExit(at)) file.putChar(at + FIRST_FIELD, (char) classIndex);
      }
      file.putChar(COUNT_AT, (char) (classIndex + 1));

      byte[] bytes = file.array();
      byte[] name = RefuteServer.class.getName().getBytes();
      ByteBuffer longer = ByteBuffer.allocate(bytes.length + UTF8_HEADER_SIZE + name.length + CLASS_SIZE);
      longer.put(bytes, 0, endOfPool);
      longer.put(UTF8).putChar((char) name.length).put(name);
      longer.put(CLASS).putChar((char) nameIndex);
      longer.put(bytes, endOfPool, bytes.length - endOfPool);
      return longer.array();
    }

    boolean isSystemExit(int at) {
      if (file.get(at) != METHODREF) return false;
      int owner = file.getChar(at + FIRST_FIELD);
      int method = file.getChar(at + SECOND_FIELD);
      return nameOf(owner).equals("java/lang/System") && nameOf(method).equals("exit");
    }

    /** The name in a Class or NameAndType entry. */
    String nameOf(int index) {
      int nameIndex = file.getChar(starts[index] + FIRST_FIELD);
      int at = starts[nameIndex];
      int length = file.getChar(at + FIRST_FIELD);
      return new String(file.array(), at + UTF8_HEADER_SIZE, length);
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
